package fixture.camera;

import android.Manifest;
import android.app.Activity;
import android.content.pm.PackageManager;
import android.graphics.Bitmap;
import android.graphics.Color;
import android.os.Bundle;
import android.view.SurfaceView;
import android.view.TextureView;
import android.widget.LinearLayout;
import fixture.Checks;
import fixture.Expect;

/** Both camera APIs, before and after the permission is given. */
public final class MainActivity extends Activity {
  private SurfaceView surface;
  private TextureView texture;
  private boolean asked;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    surface = new SurfaceView(this);
    texture = new TextureView(this);
    LinearLayout row = new LinearLayout(this);
    row.addView(surface, 300, 400);
    row.addView(texture, 300, 400);
    setContentView(row);
  }

  @Override
  protected void onResume() {
    super.onResume();
    if (checkSelfPermission(Manifest.permission.CAMERA) == PackageManager.PERMISSION_GRANTED) {
      Checks.runThenReach("camera", this::useCameras);
    } else if (!asked) {
      asked = true;
      First.isRefused();
      new Second(this).isRefused();
      requestPermissions(new String[] {Manifest.permission.CAMERA}, 0);
    }
  }

  private void useCameras() throws Exception {
    Thread.sleep(100);
    First first = new First(this);
    first.describes();
    first.previewsAndShoots(surface);
    first.records(texture);
    Second second = new Second(this);
    second.describes();
    second.lightsTorch();
    second.previewsAndShoots(texture);
  }

  /** The back camera sees the sky at the top of an upright picture, and grass at its bottom. */
  static void expectUpright(Bitmap picture, String what) {
    int top = picture.getPixel(picture.getWidth() * 3 / 4, 4);
    int bottom = picture.getPixel(picture.getWidth() * 3 / 4, picture.getHeight() - 4);
    Expect.that(
        Color.blue(top) > 200 && Color.blue(bottom) < 100,
        String.format("%s shows sky and grass, not %x and %x", what, top, bottom));
  }
}
