package capuchin.runtime.media.camera;

import android.Manifest;
import android.hardware.CameraStatus;
import android.hardware.ICamera;
import android.hardware.ICameraClient;
import android.hardware.ICameraService;
import android.hardware.ICameraServiceListener;
import android.hardware.camera2.ICameraDeviceCallbacks;
import android.hardware.camera2.ICameraDeviceUser;
import android.hardware.camera2.impl.CameraMetadataNative;
import android.os.ServiceSpecificException;
import capuchin.system.SystemServer;
import capuchin.system.binder.Binders;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Refusal;
import capuchin.system.packages.Permissions;
import capuchin.system.services.Callbacks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The camera service: who has which camera, and the torch. Both cameras can be open at once. */
public final class CameraService extends ICameraService.Default {
  public static final String NAME = "media.camera";

  /** One who has opened a camera. */
  interface Client {
    /** The camera has gone to one who opened it later. */
    void evict();
  }

  private final Permissions permissions;
  private final Callbacks callbacks;
  private final Map<Lens, Client> clients = new EnumMap<>(Lens.class);
  private final List<ICameraServiceListener> listeners = new ArrayList<>();
  private boolean torchIsOn;

  private CameraService(Permissions permissions, Callbacks callbacks) {
    this.permissions = permissions;
    this.callbacks = callbacks;
    callbacks.onProcessDeath(
        () -> {
          clients.clear();
          listeners.clear();
          torchIsOn = false;
        });
  }

  /** It is here, and not among the system's services, because it draws on the app's surfaces. */
  public static void addTo(SystemServer system) {
    system.registry.add(
        NAME, () -> new CameraService(system.permissions, system.systemServices.callbacks()));
  }

  static ServiceSpecificException error(int code, String message) {
    return Refusal.of(new ServiceSpecificException(code, message));
  }

  @Override
  public CameraStatus[] addListener(ICameraServiceListener listener) {
    listeners.add(listener);
    Arrays.stream(Lens.values()).forEach(lens -> tellOfTorch(listener, lens));
    return Arrays.stream(Lens.values()).map(this::statusOf).toArray(CameraStatus[]::new);
  }

  @Override
  public void removeListener(ICameraServiceListener listener) {
    listeners.remove(listener);
  }

  @ByName
  public CameraMetadataNative getCameraCharacteristics(String cameraId) {
    return Characteristics.of(lens(cameraId));
  }

  @ByName
  public ICameraDeviceUser connectDevice(ICameraDeviceCallbacks callbacks, String cameraId) {
    Lens lens = openable(cameraId);
    return Binders.publish(
        ICameraDeviceUser.class,
        admit(lens, new CaptureDevice(this, lens, this.callbacks, callbacks)));
  }

  /** The client must be a {@link LegacyCamera.Listener}, and gets a {@link LegacyCamera}. */
  @ByName
  public ICamera connect(ICameraClient client, int cameraId) {
    Lens lens = openable(String.valueOf(cameraId));
    return admit(lens, new LegacyCamera(this, lens, callbacks, (LegacyCamera.Listener) client));
  }

  @ByName
  public void setTorchMode(String cameraId, boolean enabled) {
    Lens lens = withFlash(cameraId);
    if (clients.containsKey(lens)) {
      throw error(
          ERROR_CAMERA_IN_USE,
          "Torch for camera \"" + cameraId + "\" is not available due to an existing camera user");
    }
    torchIsOn = enabled;
    listeners.forEach(listener -> tellOfTorch(listener, lens));
  }

  @ByName
  public void turnOnTorchWithStrengthLevel(String cameraId, int strengthLevel) {
    if (strengthLevel != getTorchStrengthLevel(cameraId)) {
      throw error(
          ERROR_ILLEGAL_ARGUMENT,
          "Torch strength level " + strengthLevel + " is not within the valid range.");
    }
    setTorchMode(cameraId, true);
  }

  @ByName
  public int getTorchStrengthLevel(String cameraId) {
    withFlash(cameraId);
    return 1;
  }

  void left(Lens lens, Client client) {
    if (clients.remove(lens, client)) {
      announce(lens);
    }
  }

  private <T extends Client> T admit(Lens lens, T client) {
    Client before = clients.put(lens, client);
    if (before != null) {
      before.evict();
    }
    torchIsOn &= !lens.hasFlash();
    announce(lens);
    return client;
  }

  private void announce(Lens lens) {
    int status = statusOf(lens).status;
    for (ICameraServiceListener listener : listeners) {
      callbacks.post(() -> listener.onStatusChanged(status, lens.id(), 0));
      tellOfTorch(listener, lens);
    }
  }

  private void tellOfTorch(ICameraServiceListener listener, Lens lens) {
    if (lens.hasFlash()) {
      int free =
          torchIsOn
              ? ICameraServiceListener.TORCH_STATUS_AVAILABLE_ON
              : ICameraServiceListener.TORCH_STATUS_AVAILABLE_OFF;
      int status =
          clients.containsKey(lens) ? ICameraServiceListener.TORCH_STATUS_NOT_AVAILABLE : free;
      callbacks.post(() -> listener.onTorchStatusChanged(status, lens.id(), 0));
    }
  }

  private CameraStatus statusOf(Lens lens) {
    CameraStatus status = new CameraStatus();
    status.cameraId = lens.id();
    status.clientPackage = "";
    status.status =
        clients.containsKey(lens)
            ? ICameraServiceListener.STATUS_NOT_AVAILABLE
            : ICameraServiceListener.STATUS_PRESENT;
    return status;
  }

  private Lens openable(String id) {
    Lens lens = lens(id);
    if (!permissions.holds(Manifest.permission.CAMERA)) {
      throw error(
          ERROR_PERMISSION_DENIED,
          "Caller cannot open camera \"" + id + "\" without camera permission");
    }
    return lens;
  }

  private static Lens withFlash(String id) {
    Lens lens = lens(id);
    if (!lens.hasFlash()) {
      throw error(ERROR_ILLEGAL_ARGUMENT, "Camera \"" + id + "\" does not have a flash unit");
    }
    return lens;
  }

  private static Lens lens(String id) {
    return Lens.withId(id)
        .orElseThrow(() -> error(ERROR_ILLEGAL_ARGUMENT, "Unknown camera ID " + id));
  }
}
