package capuchin.runtime.natives;

import android.hardware.camera2.utils.SurfaceUtils;
import android.view.Surface;
import capuchin.runtime.media.surface.BufferQueue;
import capuchin.runtime.media.surface.Producer;

/** CameraX's libsurface_util_jni.so. */
public final class SurfaceInfo {
  private SurfaceInfo() {}

  /** The format, width and height, or zeros for a surface that leads nowhere. */
  public static int[] nativeGetSurfaceInfo(Surface surface) {
    BufferQueue queue = Producer.queueOf(surface);
    return queue == null || queue.isAbandoned()
        ? new int[3]
        : new int[] {SurfaceUtils.detectSurfaceFormat(surface), queue.width(), queue.height()};
  }
}
