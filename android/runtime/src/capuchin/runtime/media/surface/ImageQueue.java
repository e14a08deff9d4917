package capuchin.runtime.media.surface;

import java.util.ArrayDeque;
import java.util.Deque;

/** The frames that wait for an {@code ImageReader}. */
public final class ImageQueue extends BufferQueue {
  /** A producer has this many buffers besides those that the reader may hold. */
  private static final int SPARE_BUFFERS = 4;

  private final Deque<ImageBuffer> waiting = new ArrayDeque<>();
  private final int maxImages;
  private final Runnable onFrame;

  public ImageQueue(
      int format, long usage, int width, int height, int maxImages, Runnable onFrame) {
    super(format, usage, width, height);
    this.maxImages = maxImages;
    this.onFrame = onFrame;
  }

  /** A phone's producer would wait for a free buffer. Here the frame is dropped. */
  @Override
  void consume(Frame frame, long nanos) {
    if (waiting.size() < maxImages + SPARE_BUFFERS) {
      waiting.add(new ImageBuffer(this, frame, nanos));
      announce();
    }
  }

  /** Tells the reader of a frame, which may also have come through Android's native queue. */
  public void announce() {
    onFrame.run();
  }

  /** Null if none waits. */
  public ImageBuffer acquire() {
    return waiting.poll();
  }
}
