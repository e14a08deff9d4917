package fixture.backgroundthread;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** The bug is on a thread of the app's own. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this)
        .button("Sync", view -> new Thread(() -> Bug.reach("background-thread"), "sync").start());
  }
}
