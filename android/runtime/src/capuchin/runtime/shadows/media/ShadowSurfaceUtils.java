package capuchin.runtime.shadows.media;

import android.graphics.ImageFormat;
import android.hardware.DataSpace;
import android.hardware.HardwareBuffer;
import android.system.OsConstants;
import android.view.Surface;
import capuchin.runtime.media.surface.BufferQueue;
import capuchin.runtime.media.surface.Producer;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** What the camera and image writers ask about a surface's consumer. */
@Implements(className = "android.hardware.camera2.utils.SurfaceUtils")
public final class ShadowSurfaceUtils {
  @Implementation
  public static int nativeDetectSurfaceType(Surface surface) {
    if (isAbandoned(surface)) {
      return -OsConstants.EINVAL;
    }
    return isJpeg(surface) ? HardwareBuffer.BLOB : Producer.queueOf(surface).format();
  }

  @Implementation
  public static int nativeDetectSurfaceDataspace(Surface surface) {
    if (isAbandoned(surface)) {
      return -OsConstants.EINVAL;
    }
    return isJpeg(surface) ? DataSpace.DATASPACE_JFIF : DataSpace.DATASPACE_UNKNOWN;
  }

  @Implementation
  public static long nativeDetectSurfaceUsageFlags(Surface surface) {
    return isAbandoned(surface) ? -OsConstants.EINVAL : Producer.queueOf(surface).usage();
  }

  @Implementation
  public static int nativeDetectSurfaceDimens(Surface surface, int[] size) {
    if (isAbandoned(surface)) {
      return -OsConstants.EINVAL;
    }
    size[0] = Producer.queueOf(surface).width();
    size[1] = Producer.queueOf(surface).height();
    return 0;
  }

  @Implementation
  public static long nativeGetSurfaceId(Surface surface) {
    return System.identityHashCode(Producer.queueOf(surface));
  }

  private static boolean isJpeg(Surface surface) {
    return Producer.queueOf(surface).format() == ImageFormat.JPEG;
  }

  private static boolean isAbandoned(Surface surface) {
    BufferQueue queue = Producer.queueOf(surface);
    return queue == null || queue.isAbandoned();
  }
}
