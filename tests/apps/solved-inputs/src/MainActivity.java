package fixture.solvedinputs;

import android.app.Activity;
import android.graphics.PointF;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;
import android.widget.EditText;
import fixture.Bug;
import fixture.Column;

/** Its bugs need a drag of one length, one cell of a grid, a checksum and a number. */
public final class MainActivity extends Activity {
  private static final Runnable[] CELLS = new Runnable[12];

  private final PointF start = new PointF();

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    CELLS[7] = () -> Bug.reach("cell");
    Column column = new Column(this);
    EditText code = column.add(new EditText(this));
    code.setHint("Code");
    column.button("Check", view -> check(code.getText().toString().trim()));
    View pad = column.add(new View(this));
    pad.getLayoutParams().height = 300;
    pad.setOnTouchListener((view, event) -> touched(event));
  }

  private boolean touched(MotionEvent event) {
    if (event.getAction() == MotionEvent.ACTION_DOWN) {
      start.set(event.getX(), event.getY());
    } else if (event.getAction() == MotionEvent.ACTION_UP) {
      lifted(Math.round(event.getX() - start.x), Math.round(event.getY() - start.y));
    }
    return true;
  }

  private void lifted(int across, int down) {
    if (across == 217 && down * 2 == -86) {
      Bug.reach("drag");
    }
    int cell = (int) start.x / 2 - 100;
    if ((int) start.y == 41 && cell >= 0 && cell < CELLS.length && CELLS[cell] != null) {
      CELLS[cell].run();
    }
  }

  private static void check(String code) {
    if (code.length() == 5 && code.charAt(0) == 'K') {
      checkSum(code);
    } else if (code.length() < 5 && isNumber(code) && Integer.parseInt(code) * 7 + 3 == 8641) {
      Bug.reach("number");
    }
  }

  private static void checkSum(String code) {
    int sum = 0;
    for (int i = 1; i < code.length(); i++) {
      sum += (code.charAt(i) - '0') * i;
    }
    if (sum == 59) {
      Bug.reach("checksum");
    }
  }

  private static boolean isNumber(String code) {
    return code.matches("[0-9]+");
  }
}
