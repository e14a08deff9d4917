package capuchin.runtime.media.surface;

import android.graphics.ImageFormat;
import android.media.Image;
import capuchin.hidden.Reflect;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The memory behind an {@link Image}. It is filled when the app first asks for the planes. */
public final class ImageBuffer {
  private final BufferQueue queue;
  private final Frame frame;
  private final long nanos;
  private ByteBuffer memory;
  private Image.Plane[] planes;

  ImageBuffer(BufferQueue queue, Frame frame, long nanos) {
    this.queue = queue;
    this.frame = frame;
    this.nanos = nanos;
  }

  /** One for a producer to write in. */
  public static ImageBuffer blank(BufferQueue queue) {
    int count = Pixels.byteCount(queue.format(), queue.width(), queue.height());
    return new ImageBuffer(queue, Frame.of(new byte[count]), 0);
  }

  public BufferQueue queue() {
    return queue;
  }

  public long nanos() {
    return nanos;
  }

  /** With what has been written in the planes. */
  public Frame frame() {
    if (memory == null) {
      return frame;
    }
    byte[] bytes = new byte[memory.capacity()];
    memory.get(0, bytes);
    return Frame.of(bytes);
  }

  /** They can be used until {@code image} is closed. */
  public Image.Plane[] planes(Image image) {
    requireOpen(image);
    if (queue.format() == ImageFormat.PRIVATE) {
      return new Image.Plane[0];
    }
    if (planes == null) {
      byte[] bytes = frame.bytes(queue.format(), queue.width(), queue.height());
      memory = ByteBuffer.allocateDirect(bytes.length).put(0, bytes);
      planes =
          Arrays.stream(layout())
              .map(plane -> new MemoryPlane(image, plane, memory))
              .toArray(Image.Plane[]::new);
    }
    return planes.clone();
  }

  private Pixels.Plane[] layout() {
    if (Pixels.isYuv(queue.format())) {
      return Pixels.yuvPlanes(queue.format(), queue.width(), queue.height());
    }
    int stride = queue.format() == ImageFormat.JPEG ? 0 : Pixels.RGBA_BYTES;
    return new Pixels.Plane[] {
      new Pixels.Plane(0, memory.capacity(), stride * queue.width(), stride)
    };
  }

  private static void requireOpen(Image image) {
    Reflect.call(image, "throwISEIfImageIsInvalid");
  }

  private static final class MemoryPlane extends Image.Plane {
    private final Image image;
    private final Pixels.Plane layout;
    private final ByteBuffer buffer;

    MemoryPlane(Image image, Pixels.Plane layout, ByteBuffer memory) {
      this.image = image;
      this.layout = layout;
      buffer = memory.slice(layout.offset(), layout.length()).order(ByteOrder.nativeOrder());
    }

    @Override
    public int getRowStride() {
      requireOpen(image);
      return layout.rowStride();
    }

    @Override
    public int getPixelStride() {
      requireOpen(image);
      return layout.pixelStride();
    }

    @Override
    public ByteBuffer getBuffer() {
      requireOpen(image);
      return buffer;
    }
  }
}
