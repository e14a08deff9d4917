package capuchin.runtime.libcore;

import android.graphics.Bitmap;
import capuchin.system.binder.Refusal;
import java.nio.Buffer;
import java.nio.ByteBuffer;

/**
 * Converts pixels between bitmaps and buffers. A phone keeps the bytes of an ARGB_8888 pixel as
 * RGBA, and the host library as BGRA.
 */
public final class BitmapBuffers {
  private static final int PIXEL_BYTES = 4;
  private static final int BLUE = 0;
  private static final int RED = 2;

  private BitmapBuffers() {}

  public static void copyPixelsToBuffer(Bitmap bitmap, Buffer buffer) {
    if (!isBgra(receiver(bitmap, "copyPixelsToBuffer"))) {
      bitmap.copyPixelsToBuffer(buffer);
      return;
    }
    Bitmap swapped = bitmap.copy(Bitmap.Config.ARGB_8888, true);
    try {
      swapRedAndBlue(swapped);
      swapped.copyPixelsToBuffer(buffer);
    } finally {
      swapped.recycle();
    }
  }

  public static void copyPixelsFromBuffer(Bitmap bitmap, Buffer buffer) {
    receiver(bitmap, "copyPixelsFromBuffer").copyPixelsFromBuffer(buffer);
    if (isBgra(bitmap)) {
      swapRedAndBlue(bitmap);
    }
  }

  /** A null is the app's fault, so it must not fail in the runtime's code. */
  private static Bitmap receiver(Bitmap bitmap, String method) {
    if (bitmap == null) {
      throw Refusal.of(
          new NullPointerException(
              "Cannot invoke \"android.graphics.Bitmap." + method + "(java.nio.Buffer)\""));
    }
    return bitmap;
  }

  private static boolean isBgra(Bitmap bitmap) {
    return !bitmap.isRecycled() && bitmap.getConfig() == Bitmap.Config.ARGB_8888;
  }

  private static void swapRedAndBlue(Bitmap bitmap) {
    byte[] bytes = new byte[bitmap.getByteCount()];
    bitmap.copyPixelsToBuffer(ByteBuffer.wrap(bytes));
    for (int pixel = 0; pixel < bytes.length; pixel += PIXEL_BYTES) {
      byte blue = bytes[pixel + BLUE];
      bytes[pixel + BLUE] = bytes[pixel + RED];
      bytes[pixel + RED] = blue;
    }
    bitmap.copyPixelsFromBuffer(ByteBuffer.wrap(bytes));
  }
}
