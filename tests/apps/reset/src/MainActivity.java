package fixture.reset;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** The bug ends the process again and again, and each time a reset must follow. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Crash", view -> Bug.reach("reset"));
  }
}
