package fixture.hang;

import android.app.Activity;
import android.os.Bundle;
import android.os.SystemClock;
import fixture.Bug;
import fixture.Column;
import java.util.concurrent.Semaphore;

/** Blocks its main thread in two ways, and is slow but no hang in a third. */
public final class MainActivity extends Activity {
  private volatile boolean done;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Wait", view -> await());
    column.button("Spin", view -> spin());
    column.button("Slow", view -> SystemClock.sleep(4000));
    column.button("Crash", view -> Bug.reach("hang"));
  }

  private void await() {
    new Semaphore(0).acquireUninterruptibly();
  }

  private void spin() {
    while (!done) {
      SystemClock.uptimeMillis();
    }
  }
}
