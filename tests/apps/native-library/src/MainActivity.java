package fixture.nativelibrary;

import android.app.Activity;
import android.os.Bundle;
import fixture.Column;

/** Works on an ARM phone only. Its failure elsewhere is no bug of the app. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    System.loadLibrary("engine");
    new Column(this).label(version());
  }

  private static native String version();
}
