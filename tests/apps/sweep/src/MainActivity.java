package fixture.sweep;

import android.app.Activity;
import android.os.Bundle;
import fixture.Column;
import java.io.File;

/** Sweeps the SDK that the test has listed in the app's files, and prints what each call gave. */
public class MainActivity extends Activity {
  private static boolean started;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    if (!started) {
      started = true;
      Sweep sweep = new Sweep(this, column.label("Sweeping"), new File(getFilesDir(), "sdk.txt"));
      getWindow().getDecorView().post(() -> new Thread(sweep::run).start());
    }
  }
}
