package capuchin.system.packages;

import android.content.AttributionSourceState;
import android.os.Binder;
import android.os.IBinder;
import android.permission.IPermissionManager;

/** The permission manager. */
public final class PermissionService extends IPermissionManager.Default {
  private final Permissions permissions;

  public PermissionService(Permissions permissions) {
    this.permissions = permissions;
  }

  @Override
  public int checkPermission(String packageName, String permission, String device, int user) {
    return permissions.check(permission);
  }

  @Override
  public int checkUidPermission(int uid, String permission, int device) {
    return permissions.check(permission);
  }

  @Override
  public IBinder registerAttributionSource(AttributionSourceState source) {
    return new Binder();
  }

  @Override
  public boolean shouldShowRequestPermissionRationale(
      String packageName, String permission, int device, int user) {
    return permissions.needsRationale(permission);
  }
}
