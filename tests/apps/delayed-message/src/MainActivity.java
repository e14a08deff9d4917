package fixture.delayedmessage;

import android.app.Activity;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.os.SystemClock;
import fixture.Bug;
import fixture.Column;
import fixture.Expect;

/** The bug comes some seconds after a tap, which only virtual time makes cheap. */
public final class MainActivity extends Activity {
  private static final long DELAY_MILLIS = 3000;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Remind me", view -> remindLater());
  }

  private void remindLater() {
    long due = SystemClock.uptimeMillis() + DELAY_MILLIS;
    new Handler(Looper.getMainLooper())
        .postDelayed(
            () -> {
              Expect.that(SystemClock.uptimeMillis() >= due, "a delayed message is not early");
              Bug.reach("delayed-message");
            },
            DELAY_MILLIS);
  }
}
