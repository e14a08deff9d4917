package capuchin.runtime.trace;

import android.view.MotionEvent;
import java.util.ArrayList;
import java.util.List;

/** The positions and times of the touches of each symbolic gesture. */
final class TouchHistory {
  record Touch(long time, Term x, Term y) {}

  private final List<Touch> touches = new ArrayList<>();

  void add(Touch touch) {
    touches.add(touch);
  }

  boolean has(MotionEvent event) {
    return of(event) != null;
  }

  /**
   * For a coordinate that the event has given. Android moves an event from view to view in native
   * code, which is taken to add an offset.
   */
  Term coordinate(MotionEvent event, boolean isX, float value) {
    Touch touch = of(event);
    if (touch == null) {
      return null;
    }
    Term input = isX ? touch.x : touch.y;
    float onScreen = (Integer) input.value();
    return Term.of("fadd", value, Term.of("i2f", onScreen, input), Term.constant(value - onScreen));
  }

  private Touch of(MotionEvent event) {
    long time = event.getEventTime();
    for (Touch touch : touches.reversed()) {
      if (touch.time == time) {
        return touch;
      }
    }
    return null;
  }
}
