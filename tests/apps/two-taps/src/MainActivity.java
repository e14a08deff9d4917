package fixture.twotaps;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;
import android.widget.FrameLayout;
import fixture.Bug;

/**
 * Its bug needs a tap in a small circle, and then one on a few pixels that the first has chosen.
 */
public final class MainActivity extends Activity {
  private static final class Board extends View {
    private boolean armed;
    private int firstX;

    Board(Context context) {
      super(context);
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      if (event.getAction() == MotionEvent.ACTION_UP) {
        tapped(event.getX(), event.getY());
      }
      return true;
    }

    private void tapped(float x, float y) {
      if (armed && ((int) x * 3 + firstX) / 8 == 77 && Math.abs(y / 1.5f - 411.3f) < 1) {
        Bug.reach("second tap");
      }
      armed = Math.hypot(x - getWidth() * 0.71f, y - getHeight() * 0.23f) < 2;
      if (armed) {
        firstX = (int) x;
      }
    }
  }

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    FrameLayout frame = new FrameLayout(this);
    frame.setPadding(37, 53, 11, 19);
    frame.addView(new Board(this));
    setContentView(frame);
  }
}
