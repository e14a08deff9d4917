package capuchin.system.services.hardware;

import android.Manifest;
import android.os.IBinder;
import android.os.IDeviceIdleController;
import android.os.IPowerManager;
import android.os.IWakeLockCallback;
import android.os.ParcelDuration;
import android.os.PowerSaveState;
import android.os.WorkSource;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;
import capuchin.system.packages.Permissions;

/** The power manager. The screen is on, and nothing saves power. */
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

  /** Tells whether the app is free of battery optimisation. */
  public static final class Idleness extends IDeviceIdleController.Default {
    private final CoreServices core;

    public Idleness(CoreServices core) {
      this.core = core;
    }

    @Override
    public boolean isPowerSaveWhitelistApp(String name) {
      return core.components().app().packageName().equals(name)
          && core.permissions().special().has(Access.UNRESTRICTED_BATTERY);
    }
  }
}
