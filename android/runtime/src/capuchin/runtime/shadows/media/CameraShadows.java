package capuchin.runtime.shadows.media;

import android.graphics.Rect;
import android.graphics.SurfaceTexture;
import android.hardware.Camera;
import android.hardware.ICamera;
import android.hardware.ICameraClient;
import android.hardware.ICameraService;
import android.hardware.camera2.impl.CameraMetadataNative;
import android.os.Parcel;
import android.os.RemoteException;
import android.os.ServiceManager;
import android.os.ServiceSpecificException;
import android.system.OsConstants;
import android.view.Surface;
import capuchin.hidden.Reflect;
import capuchin.runtime.media.camera.CameraService;
import capuchin.runtime.media.camera.LegacyCamera;
import capuchin.runtime.media.camera.Lens;
import capuchin.runtime.media.camera.Metadata;
import capuchin.runtime.media.surface.BufferQueue;
import capuchin.runtime.media.surface.Producer;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Refusal;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadow.api.Shadow;

/** The native code between Android's two camera APIs and the camera service. */
@SuppressWarnings("deprecation") // Apps still use the first API.
public final class CameraShadows {
  private CameraShadows() {}

  /** Throws if the app has released it. */
  static LegacyCamera connectionOf(Object camera) {
    return Shadow.<ShadowCamera>extract(camera).camera();
  }

  @Implements(className = "android.hardware.Camera")
  public static final class ShadowCamera {
    private static final String COMPATIBILITY = "android.content.res.CameraCompatibilityInfo";

    private LegacyCamera connection;

    @Implementation(methodName = "_getNumberOfCameras", maxSdk = 35)
    public static int count(int device, int policy) {
      return Lens.values().length;
    }

    @Implementation(methodName = "_getNumberOfCameras", minSdk = 36)
    public static int count(Parcel caller, int policy) {
      return Lens.values().length;
    }

    @Implementation(methodName = "_getCameraInfo", maxSdk = 35)
    public static void describe(
        int id, int rotation, int device, int policy, Camera.CameraInfo info) {
      describe(id, info);
    }

    @Implementation(methodName = "_getCameraInfo", minSdk = 36, maxSdk = 36)
    public static void describe(
        int id, int rotation, Parcel caller, int policy, Camera.CameraInfo info) {
      describe(id, info);
    }

    @Implementation(methodName = "_getCameraInfo", minSdk = 37)
    public static void describe(
        int id,
        @ClassName(COMPATIBILITY) Object turning,
        Parcel caller,
        int policy,
        Camera.CameraInfo info) {
      describe(id, info);
    }

    private static void describe(int id, Camera.CameraInfo info) {
      Lens lens =
          Lens.withId(id).orElseThrow(() -> Refusal.of(new RuntimeException("Unknown camera ID")));
      info.facing =
          lens == Lens.BACK
              ? Camera.CameraInfo.CAMERA_FACING_BACK
              : Camera.CameraInfo.CAMERA_FACING_FRONT;
      info.orientation = lens.orientation();
      info.canDisableShutterSound = true;
    }

    @Implementation(methodName = "native_setup", maxSdk = 35)
    public int open(
        Object self, int id, String app, int rotation, boolean slow, int device, int policy)
        throws RemoteException {
      return open(self, id);
    }

    @Implementation(methodName = "native_setup", minSdk = 36, maxSdk = 36)
    public int open(Object self, int id, int rotation, boolean slow, Parcel caller, int policy)
        throws RemoteException {
      return open(self, id);
    }

    @Implementation(methodName = "native_setup", minSdk = 37)
    public int open(
        Object self,
        int id,
        @ClassName(COMPATIBILITY) Object turning,
        boolean slow,
        Parcel caller,
        int policy)
        throws RemoteException {
      return open(self, id);
    }

    @ByName
    private static native ICamera connect(
        ICameraService receiver, ICameraClient client, int cameraId) throws RemoteException;

    private int open(Object self, int id) throws RemoteException {
      var listener =
          new LegacyCamera.Listener() {
            @Override
            protected void post(int message, int argument, byte[] data) {
              Reflect.call(Camera.class, "postEventFromNative", self, message, argument, 0, data);
            }
          };
      try {
        connection =
            (LegacyCamera)
                connect(
                    ICameraService.Stub.asInterface(ServiceManager.getService(CameraService.NAME)),
                    listener,
                    id);
        return 0;
      } catch (ServiceSpecificException refused) {
        // Android's client gives this one reason for all.
        return -OsConstants.EACCES;
      }
    }

    @Implementation(methodName = "native_release")
    public void release() {
      if (connection != null) {
        connection.disconnect();
        connection = null;
      }
    }

    @Implementation(methodName = "native_getParameters")
    public String parameters() {
      return camera().parameters();
    }

    @Implementation(methodName = "native_setParameters")
    public void setParameters(String flattened) {
      camera().setParameters(flattened);
    }

    @Implementation
    public void setPreviewSurface(Surface surface) throws IOException {
      show(Producer.queueOf(surface));
    }

    @Implementation
    public void setPreviewTexture(SurfaceTexture texture) throws IOException {
      if (texture != null && texture.isReleased()) {
        throw Refusal.of(
            new IllegalArgumentException("SurfaceTexture already released in setPreviewTexture"));
      }
      show(texture == null ? null : SurfaceShadows.queueOf(texture));
    }

    @Implementation
    public void startPreview() {
      camera().startPreview();
    }

    @Implementation(methodName = "_stopPreview")
    public void stopPreview() {
      camera().stopPreview();
    }

    @Implementation
    public boolean previewEnabled() {
      return camera().isPreviewing();
    }

    @Implementation
    public void setHasPreviewCallback(boolean wanted, boolean inBuffers) {
      camera().wantFrames(wanted, inBuffers);
    }

    /** Android ignores it once the camera is released. */
    @Implementation(methodName = "_addCallbackBuffer")
    public void addBuffer(byte[] buffer, int message) {
      if (connection != null) {
        connection.addBuffer(buffer);
      }
    }

    @Implementation(methodName = "native_autoFocus")
    public void focus() {
      camera().focus();
    }

    @Implementation(methodName = "native_cancelAutoFocus")
    public void cancelFocus() {
      camera().cancelFocus();
    }

    @Implementation(methodName = "native_takePicture")
    public void takePicture(int messages) {
      camera().takePicture(messages);
    }

    @Implementation
    public void setDisplayOrientation(int degrees) {
      camera();
      if (degrees < 0 || degrees > 270 || degrees % 90 != 0) {
        throw Refusal.of(new RuntimeException("set display orientation failed"));
      }
    }

    @Implementation(methodName = "_startFaceDetection")
    public void detectFaces(int type) {
      camera().detectFaces();
    }

    @Implementation(methodName = "_enableShutterSound")
    public boolean enableShutterSound(boolean enabled) {
      camera();
      return true;
    }

    @Implementation
    public void lock() {
      camera().setLocked(true);
    }

    @Implementation
    public void reconnect() {
      lock();
    }

    @Implementation
    public void unlock() {
      camera().setLocked(false);
    }

    private void show(BufferQueue surface) throws IOException {
      if (!camera().setSurface(surface)) {
        throw Refusal.of(new IOException("setPreviewTexture failed"));
      }
    }

    private LegacyCamera camera() {
      if (connection == null) {
        throw Refusal.of(
            new RuntimeException("Camera is being used after Camera.release() was called"));
      }
      return connection;
    }
  }

  /** Keeps the values themselves, where Android packs them into bytes. */
  @Implements(CameraMetadataNative.class)
  public static final class ShadowMetadata implements Metadata {
    private static final long ALLOCATED = 1;

    private Map<String, Object> values = new HashMap<>();

    @Override
    public Set<String> names() {
      return values.keySet();
    }

    @Implementation
    public static long nativeAllocate() {
      return ALLOCATED;
    }

    @Implementation
    public static long nativeAllocateCopy(long other) {
      return ALLOCATED;
    }

    @Implementation
    public static int nativeGetTagFromKey(String name, long vendor) {
      return Metadata.tagOf(known(name));
    }

    @Filter(order = Filter.Order.AFTER, methodName = "__constructor__")
    public void construct(CameraMetadataNative other) {
      values.putAll(shadowOf(other).values);
    }

    @Implementation
    public static void update(CameraMetadataNative target, CameraMetadataNative source) {
      shadowOf(target).values.putAll(shadowOf(source).values);
    }

    @Filter(order = Filter.Order.AFTER)
    public void swap(CameraMetadataNative other) {
      Map<String, Object> own = values;
      values = shadowOf(other).values;
      shadowOf(other).values = own;
    }

    @Implementation
    public Object getBase(CameraMetadataNative.Key<?> key) {
      return copyOf(values.get(known(key.getName())));
    }

    @Implementation
    public void setBase(CameraMetadataNative.Key<?> key, Object value) {
      values.compute(known(key.getName()), (name, before) -> copyOf(value));
    }

    @Implementation
    public int getEntryCount() {
      return values.size();
    }

    @Implementation
    public boolean isEmpty() {
      return values.isEmpty();
    }

    /** The phone's maker has added no keys. */
    private static String known(String name) {
      if (!name.startsWith("android.")) {
        throw Refusal.of(
            new IllegalArgumentException("Could not find tag for key '" + name + "')"));
      }
      return name;
    }

    private static Object copyOf(Object value) {
      if (value != null && value.getClass().isArray()) {
        int length = Array.getLength(value);
        Object copy = Array.newInstance(value.getClass().getComponentType(), length);
        System.arraycopy(value, 0, copy, 0, length);
        return copy;
      }
      return value instanceof Rect rect ? new Rect(rect) : value;
    }

    private static ShadowMetadata shadowOf(CameraMetadataNative metadata) {
      return Shadow.extract(metadata);
    }
  }
}
