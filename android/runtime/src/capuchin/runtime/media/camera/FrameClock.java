package capuchin.runtime.media.camera;

import capuchin.system.process.Timers;
import capuchin.system.services.Callbacks;
import java.time.Duration;

/**
 * Says when a camera takes its next frame. The first ones after a change come at a phone's rate,
 * and the rest so seldom that the app is quiet between them.
 */
final class FrameClock {
  private static final long[] GAPS_MILLIS = {33, 33, 33, 33, 33, 100, 250, 2_000};

  private final Callbacks callbacks;
  private final Callbacks.Call frame;
  private Timers.Timer timer;
  private int frames;

  FrameClock(Callbacks callbacks, Callbacks.Call frame) {
    this.callbacks = callbacks;
    this.frame = frame;
  }

  /** Starts, or returns to the full rate. A frame that is about to come is not put off. */
  void hurry() {
    boolean isSoon = timer != null && gap() == GAPS_MILLIS[0];
    frames = 0;
    if (!isSoon) {
      schedule();
    }
  }

  void stop() {
    callbacks.cancel(timer);
    timer = null;
  }

  private long gap() {
    return GAPS_MILLIS[Math.min(frames, GAPS_MILLIS.length - 1)];
  }

  private void schedule() {
    callbacks.cancel(timer);
    timer =
        callbacks.after(
            Duration.ofMillis(gap()),
            () -> {
              frames++;
              schedule();
              frame.run();
            });
  }
}
