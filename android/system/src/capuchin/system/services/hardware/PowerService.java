package capuchin.system.services.hardware;

import android.Manifest;
import android.os.IBinder;
import android.os.IPowerManager;
import android.os.IWakeLockCallback;
import android.os.ParcelDuration;
import android.os.PowerSaveState;
import android.os.WorkSource;
import capuchin.system.packages.Permissions;

/** The screen is on, and nothing saves power. */
public final class PowerService extends IPowerManager.Default {
  private final Permissions permissions;

  public PowerService(Permissions permissions) {
    this.permissions = permissions;
  }

  @Override
  public void acquireWakeLock(
      IBinder lock,
      int flags,
      String tag,
      String caller,
      WorkSource source,
      String historyTag,
      int display,
      IWakeLockCallback callback) {
    permissions.enforce("acquireWakeLock", Manifest.permission.WAKE_LOCK);
  }

  @Override
  public boolean isWakeLockLevelSupported(int level) {
    return true;
  }

  @Override
  public boolean isInteractive() {
    return true;
  }

  @Override
  public boolean isDisplayInteractive(int display) {
    return true;
  }

  @Override
  public PowerSaveState getPowerSaveState(int service) {
    return new PowerSaveState.Builder().build();
  }

  @Override
  public ParcelDuration getBatteryDischargePrediction() {
    return null;
  }
}
