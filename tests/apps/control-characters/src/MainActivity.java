package fixture.controlcharacters;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Toast;
import fixture.Bug;
import fixture.Column;

/**
 * Puts a terminal's control sequences, and a CI system's commands, into all that a report may
 * quote.
 */
public final class MainActivity extends Activity {
  private static final String CONTROLS = "\033[2Jred\033]0;title\007\r\u009b31m\nforged line";

  private static final String COMMANDS = "::error::a ##vso[task.complete] ##teamcity[b] ##[error]c";

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    System.out.println(CONTROLS);
    setTitle(CONTROLS);
    Toast.makeText(this, COMMANDS, Toast.LENGTH_SHORT).show();
    Column column = new Column(this);
    column.label(COMMANDS);
    column
        .button(
            "##[a] Press " + CONTROLS,
            view -> new Thread(() -> Bug.reach(CONTROLS), CONTROLS).start())
        .setAllCaps(false);
  }
}
