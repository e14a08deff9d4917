package capuchin.system.services.hardware;

import android.Manifest;
import android.os.CombinedVibration;
import android.os.IBinder;
import android.os.IVibratorManagerService;
import android.os.VibrationAttributes;
import android.os.VibratorInfo;
import capuchin.system.packages.Permissions;

/** One plain vibrator. */
public final class VibratorService extends IVibratorManagerService.Default {
  private final Permissions permissions;

  public VibratorService(Permissions permissions) {
    this.permissions = permissions;
  }

  @Override
  public int[] getVibratorIds() {
    return new int[] {0};
  }

  @Override
  public VibratorInfo getVibratorInfo(int id) {
    return new VibratorInfo.Builder(id).build();
  }

  @Override
  public void vibrate(
      int uid,
      int device,
      String caller,
      CombinedVibration vibration,
      VibrationAttributes attributes,
      String reason,
      IBinder token) {
    permissions.enforce("vibrate", Manifest.permission.VIBRATE);
  }

  @Override
  public void cancelVibrate(int usages, IBinder token) {
    permissions.enforce("cancelVibrate", Manifest.permission.VIBRATE);
  }
}
