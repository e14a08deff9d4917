package androidx.camera.core;

import android.graphics.Bitmap;
import android.view.Surface;
import java.nio.ByteBuffer;

/** Declares some of what CameraX's class of this name does. */
public final class ImageProcessingUtil {
  private ImageProcessingUtil() {}

  public static native int nativeConvertAndroid420ToABGR(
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
      int degrees);

  public static native int nativeCopyBetweenByteBufferAndBitmap(
      Bitmap bitmap,
      ByteBuffer buffer,
      int fromStride,
      int toStride,
      int width,
      int height,
      boolean toBitmap);

  public static native int nativeGetYUVImageVUOff(ByteBuffer v, ByteBuffer u);
}
