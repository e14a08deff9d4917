package fixture.limits;

import android.app.Activity;
import android.os.Bundle;
import android.view.SurfaceControl;
import android.view.View;
import android.widget.Magnifier;
import dalvik.system.DexClassLoader;
import fixture.Checks;
import fixture.Column;
import fixture.Expect;
import fixture.Signer;

/** Every button crashes under a crash reporter. Only the last four are the app's fault. */
@SuppressWarnings("deprecation")
public final class MainActivity extends Activity {
  private String title;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> System.exit(10));
    Expect.that(Signer.of(this).equals("CN=Unsigned"), "every app has a certificate");
    Column column = new Column(this);
    column.button(
        "Drag",
        view -> {
          new Magnifier(view).show(1, 1);
          view.startDragAndDrop(null, new View.DragShadowBuilder(view), null, 0);
        });
    column.button("Layer", view -> new SurfaceControl.Builder().setName("own").build());
    column.button("Old map", unchecked(() -> Class.forName("com.google.android.maps.MapView")));
    column.button("Plug-in", unchecked(this::loadPlugIn));
    column.button("Title", unchecked(this::useTitle));
    column.button("Own class", unchecked(() -> Class.forName("android.support.v4.Gone")));
    column.button("Apache", unchecked(() -> Class.forName("org.apache.http.ProtocolVersion")));
    column.button("Own method", unchecked(this::callShrunkMethod));
    unchecked(() -> Provided.check(this)).onClick(null);
  }

  private void loadPlugIn() throws Exception {
    new DexClassLoader("plug-in.dex", null, null, getClassLoader()).loadClass("plug.In");
  }

  private void useTitle() {
    getPackageManager().isPackageAvailable("com.google.android.gms");
    setTitle(title.trim());
  }

  /** The compiler allows no such call, so this throws what the JVM would. */
  private void callShrunkMethod() {
    throw new NoSuchMethodError("'void fixture.limits.MainActivity.gone()'");
  }

  private static View.OnClickListener unchecked(Checks.Check action) {
    return view -> {
      try {
        action.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    };
  }
}
