package fixture.controlcharacters;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** Puts a terminal's control sequences into all that a report may quote. */
public final class MainActivity extends Activity {
  private static final String CONTROLS = "\033[2Jred\033]0;title\007\r\u009b31m\nforged line";

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    System.out.println(CONTROLS);
    setTitle(CONTROLS);
    new Column(this)
        .button(
            "Press " + CONTROLS, view -> new Thread(() -> Bug.reach(CONTROLS), CONTROLS).start())
        .setAllCaps(false);
  }
}
