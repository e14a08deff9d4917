package fixture.blame;

import android.app.Activity;
import android.opengl.GLSurfaceView;
import android.webkit.JavascriptInterface;
import android.webkit.WebView;
import fixture.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import javax.microedition.khronos.egl.EGLConfig;
import javax.microedition.khronos.opengles.GL10;

/** Uses what a phone would have given by now. Its last three buttons crash on a phone too. */
final class Withheld implements MapView.OnReady, GLSurfaceView.Renderer {
  private final AtomicReference<MapView.Chart> held = new AtomicReference<>();
  private final List<String> places = new ArrayList<>();
  private MapView.Chart chart;
  private MapView.Pin pin;
  private String place;
  private String token;
  private int[] textures;
  private StringBuilder engine;
  private Throwable trouble;
  private String title;
  private String draft;
  private String sharedUser;

  Withheld(Activity activity, Column column) {
    MapView view = new MapView();
    view.create(activity);
    view.getAsync(this);
    if (chart != null) {
      pin = chart.addPin();
    }
    new WebView(activity).addJavascriptInterface(this, "app");
    new GLSurfaceView(activity).setRenderer(this);
    try {
      System.loadLibrary("engine");
      engine = new StringBuilder();
    } catch (UnsatisfiedLinkError e) {
      trouble = e;
    }
    try {
      sharedUser = MapView.sharedUser(activity, activity.getPackageName());
    } catch (Exception e) {
      throw new AssertionError(e);
    }
    column.button("Map", it -> chart.clear());
    column.button("Pin", it -> pin.remove());
    column.button("Place", it -> place.trim());
    column.button("Places", it -> places.get(0));
    column.button("Held", it -> held.get().clear());
    column.button("Zoom", it -> MapView.zoom());
    column.button("Token", it -> token.trim());
    column.button("Texture", it -> activity.setTitle("" + textures[0]));
    column.button("Engine", it -> engine.reverse());
    column.button("Trouble", it -> ((Exception) trouble).printStackTrace());
    column.button("Title", it -> title.trim());
    column.button("Draft", it -> send());
    column.button("Shared user", it -> sharedUser.trim());
  }

  private void send() {
    if (chart != null) {
      chart.clear();
    }
    draft.trim();
    draft = "sent";
  }

  @Override
  public void onReady(MapView.Chart ready) {
    chart = ready;
    held.set(ready);
    place = "Greenwich";
    places.add(place);
  }

  @JavascriptInterface
  public void signIn(String given) {
    token = given;
  }

  @Override
  public void onSurfaceCreated(GL10 gl, EGLConfig config) {
    textures = new int[1];
  }

  @Override
  public void onSurfaceChanged(GL10 gl, int width, int height) {}

  @Override
  public void onDrawFrame(GL10 gl) {}
}
