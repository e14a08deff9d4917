package fixture.gestures;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.os.SystemClock;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.View;
import fixture.Bug;
import fixture.Column;

/** Each bug needs more than one finger, or more than one touch. */
public final class MainActivity extends Activity {
  private long lastClick;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("One", this::open);
    column.button("Two", this::open);
    column.add(new Board(this));
  }

  private void open(View button) {
    long now = SystemClock.uptimeMillis();
    if (now - lastClick < 50) {
      Bug.reach("two at once");
    }
    lastClick = now;
  }

  private static final class Board extends View {
    private final GestureDetector taps;
    private final ScaleGestureDetector pinches;
    private boolean lifted;

    Board(Context context) {
      super(context);
      taps =
          new GestureDetector(
              context,
              new GestureDetector.SimpleOnGestureListener() {
                @Override
                public boolean onDoubleTap(MotionEvent event) {
                  Bug.reach("double tap");
                  return true;
                }

                @Override
                public void onLongPress(MotionEvent event) {
                  lifted = true;
                }
              });
      pinches =
          new ScaleGestureDetector(
              context,
              new ScaleGestureDetector.SimpleOnScaleGestureListener() {
                @Override
                public boolean onScale(ScaleGestureDetector detector) {
                  Bug.reach("pinch");
                  return true;
                }
              });
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      if (lifted && event.getActionMasked() == MotionEvent.ACTION_MOVE) {
        Bug.reach("drag");
      }
      lifted = false;
      taps.onTouchEvent(event);
      pinches.onTouchEvent(event);
      return true;
    }
  }
}
