package fixture.pendingwork;

import android.app.Activity;
import android.os.Bundle;
import android.os.SystemClock;
import fixture.Bug;
import fixture.Column;

/** The bug needs the activity to end in the moment that a search takes. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Search", view -> new Thread(this::search).start());
  }

  private void search() {
    SystemClock.sleep(450);
    runOnUiThread(
        () -> {
          if (isDestroyed()) {
            Bug.reach("pending work");
          }
        });
  }
}
