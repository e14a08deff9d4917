package capuchin.runtime.media.surface;

import android.view.Surface;

/** The consumer's end of a {@link Surface}: a view, a texture, an image reader or a recorder. */
public abstract class BufferQueue {
  private final int format;
  private final long usage;
  private int width;
  private int height;
  private boolean abandoned;

  /** {@code usage} is made of the flags of {@code HardwareBuffer}. */
  BufferQueue(int format, long usage, int width, int height) {
    this.format = format;
    this.usage = usage;
    this.width = width;
    this.height = height;
  }

  /** Takes a frame, unless the queue is abandoned. */
  public final void queue(Frame frame, long nanos) {
    if (!abandoned) {
      consume(frame, nanos);
    }
  }

  abstract void consume(Frame frame, long nanos);

  public int format() {
    return format;
  }

  public long usage() {
    return usage;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  public void resize(int newWidth, int newHeight) {
    width = newWidth;
    height = newHeight;
  }

  /** The consumer is gone, though producers may still hold its surface. */
  public void abandon() {
    abandoned = true;
  }

  public boolean isAbandoned() {
    return abandoned;
  }
}
