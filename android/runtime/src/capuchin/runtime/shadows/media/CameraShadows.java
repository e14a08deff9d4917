package capuchin.runtime.shadows.media;

import android.hardware.camera2.CameraAccessException;
import android.hardware.camera2.CameraCharacteristics;
import android.hardware.camera2.CameraDevice;
import android.hardware.camera2.CameraManager;
import capuchin.jvm.Limits;
import capuchin.system.binder.NullAnswers;
import java.util.concurrent.Executor;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** This phone has no camera. Nearly all others do, so what fails for the lack of one is a limit. */
public final class CameraShadows {
  static final String LIMIT = "camera";

  private CameraShadows() {}

  @Implements(className = "android.hardware.Camera")
  public static final class ShadowCamera {
    @Implementation(methodName = "_getNumberOfCameras")
    public static int count(int device, int policy) {
      Limits.record(LIMIT);
      return 0;
    }

    @Implementation(methodName = "_getCameraInfo")
    public static void describe(
        int id,
        int rotation,
        int device,
        int policy,
        @ClassName("android.hardware.Camera$CameraInfo") Object info) {
      throw Limits.mark(new RuntimeException("Fail to get camera info"), LIMIT);
    }

    @Implementation(methodName = "native_setup")
    public static int open(
        Object self, int id, String app, int rotation, boolean slow, int device, int policy) {
      throw Limits.mark(new RuntimeException("Fail to connect to camera service"), LIMIT);
    }
  }

  @Implements(CameraManager.class)
  public static final class ShadowCameraManager {
    @Implementation
    public static String[] getCameraIdList() {
      Limits.record(LIMIT);
      NullAnswers.givenEmpty(LIMIT);
      return new String[0];
    }

    @Implementation
    public static CameraCharacteristics getCameraCharacteristics(String id)
        throws CameraAccessException {
      throw absent();
    }

    @Implementation
    public static void openCameraForUid(
        String id,
        CameraDevice.StateCallback callback,
        Executor executor,
        int uid,
        int priority,
        int rotation)
        throws CameraAccessException {
      throw absent();
    }

    @Implementation
    public static void setTorchMode(String id, boolean on) throws CameraAccessException {
      throw absent();
    }

    private static CameraAccessException absent() {
      return Limits.mark(
          new CameraAccessException(CameraAccessException.CAMERA_DISCONNECTED), LIMIT);
    }
  }
}
