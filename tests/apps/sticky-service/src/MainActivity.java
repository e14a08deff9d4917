package fixture.stickyservice;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;
import fixture.Expect;

/** Relies on Android to bring its service back after the end of the process. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    boolean records = getSharedPreferences("state", MODE_PRIVATE).getBoolean("records", false);
    Expect.that(Recorder.runs == records, "a sticky service in the foreground comes back first");
    if (Recorder.wasRestarted) {
      Bug.reach("restart without an intent");
    }
    new Column(this)
        .button("Record", view -> startForegroundService(new Intent(this, Recorder.class)));
  }
}
