package capuchin.runtime.natives;

import android.graphics.Bitmap;
import android.os.SystemClock;
import android.view.Surface;
import capuchin.runtime.media.surface.BufferQueue;
import capuchin.runtime.media.surface.Frame;
import capuchin.runtime.media.surface.Pixels;
import capuchin.runtime.media.surface.Producer;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import jdk.internal.misc.Unsafe;

/** CameraX's libimage_processing_util_jni.so. Each method returns 0 if it worked. */
public final class ImageProcessing {
  private static final int FAILED = -1;

  private record Samples(ByteBuffer buffer, int rowStride, int pixelStride) {
    Samples {
      // Native code pays no heed to a buffer's limit.
      buffer = buffer.duplicate().clear();
    }

    byte get(int x, int y) {
      return buffer.get(y * rowStride + x * pixelStride);
    }

    void put(int index, int width, byte sample) {
      buffer.put(index / width * rowStride + index % width * pixelStride, sample);
    }
  }

  private ImageProcessing() {}

  public static int nativeConvertAndroid420ToABGR(
      ByteBuffer y,
      int yStride,
      ByteBuffer u,
      int uStride,
      ByteBuffer v,
      int vStride,
      int yStep,
      int uvStep,
      Surface surface,
      ByteBuffer scratch,
      int width,
      int height,
      int yShift,
      int uShift,
      int vShift,
      int degrees) {
    Samples[] planes = {
      new Samples(y, yStride, yStep),
      new Samples(u, uStride, uvStep),
      new Samples(v, vStride, uvStep)
    };
    return send(Pixels.rgbaOf(colorsOf(planes, width, height, degrees)), surface);
  }

  public static int nativeConvertAndroid420ToBitmap(
      ByteBuffer y,
      int yStride,
      ByteBuffer u,
      int uStride,
      ByteBuffer v,
      int vStride,
      int yStep,
      int uvStep,
      Bitmap bitmap,
      int bitmapStride,
      int width,
      int height) {
    Samples[] planes = {
      new Samples(y, yStride, yStep),
      new Samples(u, uStride, uvStep),
      new Samples(v, vStride, uvStep)
    };
    bitmap.setPixels(colorsOf(planes, width, height, 0), 0, width, 0, 0, width, height);
    return 0;
  }

  public static int nativeCopyBetweenByteBufferAndBitmap(
      Bitmap bitmap,
      ByteBuffer buffer,
      int fromStride,
      int toStride,
      int width,
      int height,
      boolean toBitmap) {
    ByteBuffer whole = buffer.duplicate().clear();
    if (toBitmap) {
      int[] colors = new int[width * height];
      for (int i = 0; i < colors.length; i++) {
        int rgba = whole.getInt(i / width * fromStride + i % width * Pixels.RGBA_BYTES);
        colors[i] = Integer.rotateRight(rgba, Byte.SIZE);
      }
      bitmap.setPixels(colors, 0, width, 0, 0, width, height);
    } else {
      byte[] rgba = Pixels.rgbaOf(bitmap);
      for (int row = 0; row < height; row++) {
        whole.put(row * toStride, rgba, row * fromStride, width * Pixels.RGBA_BYTES);
      }
    }
    return 0;
  }

  public static int nativeWriteJpegToSurface(byte[] jpeg, Surface surface) {
    return send(jpeg.clone(), surface);
  }

  public static int nativeRotateYUV(
      ByteBuffer y,
      int yStride,
      ByteBuffer u,
      int uStride,
      ByteBuffer v,
      int vStride,
      int uvStep,
      ByteBuffer toY,
      int toYStride,
      int toYStep,
      ByteBuffer toU,
      int toUStride,
      int toUStep,
      ByteBuffer toV,
      int toVStride,
      int toVStep,
      ByteBuffer scratchY,
      ByteBuffer scratchU,
      ByteBuffer scratchV,
      int width,
      int height,
      int degrees) {
    int halfWidth = Math.ceilDiv(width, 2);
    int halfHeight = Math.ceilDiv(height, 2);
    rotate(
        new Samples(y, yStride, 1), new Samples(toY, toYStride, toYStep), width, height, degrees);
    rotate(
        new Samples(u, uStride, uvStep),
        new Samples(toU, toUStride, toUStep),
        halfWidth,
        halfHeight,
        degrees);
    rotate(
        new Samples(v, vStride, uvStep),
        new Samples(toV, toVStride, toVStep),
        halfWidth,
        halfHeight,
        degrees);
    return 0;
  }

  /** How far the first plane lies behind the second. */
  public static int nativeGetYUVImageVUOff(ByteBuffer v, ByteBuffer u) {
    return (int) (addressOf(v) - addressOf(u));
  }

  /** A view of the same memory. CameraX asks for a byte more than there is. */
  public static ByteBuffer nativeNewDirectByteBuffer(ByteBuffer buffer, int offset, int capacity) {
    return buffer.duplicate().clear().slice(offset, Math.min(capacity, buffer.capacity() - offset));
  }

  private static long addressOf(ByteBuffer direct) {
    Unsafe unsafe = Unsafe.getUnsafe();
    return unsafe.getLong(direct, unsafe.objectFieldOffset(Buffer.class, "address"));
  }

  private static int send(byte[] bytes, Surface surface) {
    BufferQueue queue = Producer.queueOf(surface);
    if (queue == null || queue.isAbandoned()) {
      return FAILED;
    }
    queue.queue(Frame.of(bytes), SystemClock.uptimeNanos());
    return 0;
  }

  private static int[] colorsOf(Samples[] planes, int width, int height, int degrees) {
    int[] colors = new int[width * height];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        colors[turned(x, y, width, height, degrees)] =
            Pixels.colorOf(
                planes[0].get(x, y), planes[1].get(x / 2, y / 2), planes[2].get(x / 2, y / 2));
      }
    }
    return colors;
  }

  private static void rotate(Samples from, Samples to, int width, int height, int degrees) {
    int newWidth = degrees % 180 == 0 ? width : height;
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        to.put(turned(x, y, width, height, degrees), newWidth, from.get(x, y));
      }
    }
  }

  /** The index of a pixel once its picture is turned clockwise. */
  private static int turned(int x, int y, int width, int height, int degrees) {
    return switch (degrees) {
      case 90 -> x * height + height - 1 - y;
      case 180 -> (height - 1 - y) * width + width - 1 - x;
      case 270 -> (width - 1 - x) * height + y;
      default -> y * width + x;
    };
  }
}
