package capuchin.system.services.hardware;

import android.os.IThermalService;
import android.os.IThermalStatusListener;
import android.os.PowerManager;
import capuchin.system.binder.ByName;
import capuchin.system.services.Callbacks;

/**
 * The thermal service. The phone stays cool. The manager throws unless its listener is accepted.
 */
public final class ThermalService extends IThermalService.Default {
  private final Callbacks callbacks;

  public ThermalService(Callbacks callbacks) {
    this.callbacks = callbacks;
  }

  @Override
  public boolean registerThermalStatusListener(IThermalStatusListener listener) {
    callbacks.post(() -> listener.onStatusChange(PowerManager.THERMAL_STATUS_NONE));
    return true;
  }

  @ByName(since = 37)
  public boolean registerThermalStatusListenerForDevice(IThermalStatusListener listener) {
    return registerThermalStatusListener(listener);
  }

  @Override
  public boolean unregisterThermalStatusListener(IThermalStatusListener listener) {
    return true;
  }

  /** By status. The headroom is 1 where throttling gets severe. */
  @Override
  public float[] getThermalHeadroomThresholds() {
    return new float[] {Float.NaN, 0.8f, 0.9f, 1, Float.NaN, Float.NaN, Float.NaN};
  }
}
