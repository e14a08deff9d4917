package fixture.crashatlaunch;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** The bug comes before the first screen. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Bug.reach("crash-at-launch");
    new Column(this).button("Continue", view -> setTitle("Tapped"));
  }
}
