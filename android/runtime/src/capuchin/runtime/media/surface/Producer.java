package capuchin.runtime.media.surface;

import android.view.Surface;
import org.robolectric.shadow.api.Shadow;

/** The side of a {@link Surface} that leads to its consumer. */
public interface Producer {
  /** Null for a surface that is released, or that belongs to a window. */
  BufferQueue queue();

  void connect(BufferQueue queue);

  static Producer of(Surface surface) {
    return Shadow.extract(surface);
  }

  /** Null also for no surface. */
  static BufferQueue queueOf(Surface surface) {
    return surface == null ? null : of(surface).queue();
  }

  static Surface surfaceFor(BufferQueue queue) {
    Surface surface = new Surface();
    of(surface).connect(queue);
    return surface;
  }
}
