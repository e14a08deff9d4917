package capuchin.runtime.media.surface;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.ImageFormat;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/**
 * The layouts of buffers. As on most phones, YUV_420_888 is laid out like NV21 and has JPEG's full
 * range. All formats that are neither YUV nor JPEG have four bytes for each pixel.
 */
public final class Pixels {
  public static final int RGBA_BYTES = 4;

  private static final int JPEG_QUALITY = 90;
  private static final int YV12_ALIGNMENT = 16;

  /** Where the samples of one plane lie in a buffer. */
  public record Plane(int offset, int length, int rowStride, int pixelStride) {
    int indexOf(int x, int y) {
      return offset + y * rowStride + x * pixelStride;
    }
  }

  private Pixels() {}

  public static boolean isYuv(int format) {
    return format == ImageFormat.YUV_420_888
        || format == ImageFormat.NV21
        || format == ImageFormat.YV12;
  }

  /** Y, U and V. */
  public static Plane[] yuvPlanes(int format, int width, int height) {
    int rows = Math.ceilDiv(height, 2);
    if (format == ImageFormat.YV12) {
      int stride = aligned(width);
      int half = aligned(stride / 2);
      return new Plane[] {
        new Plane(0, stride * height, stride, 1),
        new Plane(stride * height + half * rows, half * rows, half, 1),
        new Plane(stride * height, half * rows, half, 1)
      };
    }
    int stride = Math.ceilDiv(width, 2) * 2;
    return new Plane[] {
      new Plane(0, width * height, width, 1),
      new Plane(width * height + 1, stride * rows - 1, stride, 2),
      new Plane(width * height, stride * rows - 1, stride, 2)
    };
  }

  /** Enough for any frame of this format and size. */
  public static int byteCount(int format, int width, int height) {
    if (!isYuv(format)) {
      return width * height * RGBA_BYTES;
    }
    Plane last = yuvPlanes(format, width, height)[1];
    return last.offset() + last.length();
  }

  public static byte[] encode(Frame frame, int format, int width, int height) {
    Bitmap bitmap = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
    try {
      frame.draw(new Canvas(bitmap), width, height);
      if (format == ImageFormat.JPEG) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        bitmap.compress(Bitmap.CompressFormat.JPEG, JPEG_QUALITY, out);
        return out.toByteArray();
      }
      if (!isYuv(format)) {
        return rgbaOf(bitmap);
      }
      byte[] bytes = new byte[byteCount(format, width, height)];
      toYuv(bitmap, yuvPlanes(format, width, height), bytes);
      return bytes;
    } finally {
      bitmap.recycle();
    }
  }

  /** The host library orders a bitmap's own bytes differently, so this goes by colours. */
  public static byte[] rgbaOf(Bitmap bitmap) {
    int[] colors = new int[bitmap.getWidth() * bitmap.getHeight()];
    bitmap.getPixels(colors, 0, bitmap.getWidth(), 0, 0, bitmap.getWidth(), bitmap.getHeight());
    return rgbaOf(colors);
  }

  public static byte[] rgbaOf(int[] colors) {
    ByteBuffer bytes = ByteBuffer.allocate(colors.length * RGBA_BYTES);
    for (int color : colors) {
      bytes.putInt(Integer.rotateLeft(color, Byte.SIZE));
    }
    return bytes.array();
  }

  /** The colour of these samples, as a {@link Color}. */
  public static int colorOf(byte y, byte u, byte v) {
    int luma = Byte.toUnsignedInt(y);
    int blue = Byte.toUnsignedInt(u) - 128;
    int red = Byte.toUnsignedInt(v) - 128;
    return Color.rgb(
        sample(luma + (359 * red >> 8)),
        sample(luma - (88 * blue + 183 * red >> 8)),
        sample(luma + (454 * blue >> 8)));
  }

  private static void toYuv(Bitmap bitmap, Plane[] planes, byte[] out) {
    int[] row = new int[bitmap.getWidth()];
    for (int y = 0; y < bitmap.getHeight(); y++) {
      bitmap.getPixels(row, 0, row.length, 0, y, row.length, 1);
      for (int x = 0; x < row.length; x++) {
        int red = Color.red(row[x]);
        int blue = Color.blue(row[x]);
        int luma = 77 * red + 150 * Color.green(row[x]) + 29 * blue >> 8;
        out[planes[0].indexOf(x, y)] = (byte) luma;
        if (x % 2 == 0 && y % 2 == 0) {
          out[planes[1].indexOf(x / 2, y / 2)] = (byte) sample(128 + (144 * (blue - luma) >> 8));
          out[planes[2].indexOf(x / 2, y / 2)] = (byte) sample(128 + (183 * (red - luma) >> 8));
        }
      }
    }
  }

  private static int sample(int value) {
    return Math.max(0, Math.min(value, 255));
  }

  private static int aligned(int count) {
    return Math.ceilDiv(count, YV12_ALIGNMENT) * YV12_ALIGNMENT;
  }
}
