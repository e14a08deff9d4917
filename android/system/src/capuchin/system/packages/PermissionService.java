package capuchin.system.packages;

import android.content.AttributionSourceState;
import android.content.pm.ParceledListSlice;
import android.content.pm.PermissionGroupInfo;
import android.content.pm.PermissionInfo;
import android.os.Binder;
import android.os.IBinder;
import android.permission.IPermissionManager;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Parcels;
import java.util.Objects;
import java.util.stream.Collectors;

/** The permission manager. */
public final class PermissionService extends IPermissionManager.Default {
  // Context's PERMISSION_REQUEST_STATE constants, which Android 15 lacks.
  private static final int GRANTED = 0;
  private static final int REQUESTABLE = 1;
  private static final int UNREQUESTABLE = 2;

  private final Permissions permissions;
  private final PermissionCatalog catalog;
  private final String appName;

  public PermissionService(InstalledApp app, Permissions permissions) {
    appName = app.packageName();
    catalog = new PermissionCatalog(app);
    this.permissions = permissions;
  }

  @Override
  public int checkPermission(String packageName, String permission, String device, int user) {
    return appName.equals(packageName)
        ? permissions.check(permission)
        : Permissions.ofOthers(packageName);
  }

  @Override
  public int checkUidPermission(int uid, String permission, int device) {
    return permissions.check(permission);
  }

  /** An activity answers its own request if no permission in it can be asked for. */
  @ByName(since = 36)
  public int getPermissionRequestState(String permissionName) {
    if (permissions.holds(permissionName)) {
      return GRANTED;
    }
    return permissions.isOpenQuestion(permissionName) ? REQUESTABLE : UNREQUESTABLE;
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

  @Override
  public PermissionInfo getPermissionInfo(String name, String caller, int flags) {
    return catalog
        .permissions()
        .filter(info -> info.name.equals(name))
        .findFirst()
        .map(PermissionService::copy)
        .orElse(null);
  }

  @Override
  public PermissionGroupInfo getPermissionGroupInfo(String name, int flags) {
    return catalog
        .groups()
        .filter(info -> info.name.equals(name))
        .findFirst()
        .map(PermissionService::copy)
        .orElse(null);
  }

  @Override
  public ParceledListSlice<PermissionGroupInfo> getAllPermissionGroups(int flags) {
    return new ParceledListSlice<>(
        catalog.groups().map(PermissionService::copy).collect(Collectors.toList()));
  }

  /** Null for an unknown group. */
  @Override
  public ParceledListSlice<PermissionInfo> queryPermissionsByGroup(String group, int flags) {
    if (group != null && getPermissionGroupInfo(group, flags) == null) {
      return null;
    }
    return new ParceledListSlice<>(
        catalog
            .permissions()
            .filter(info -> Objects.equals(info.group, group))
            .map(PermissionService::copy)
            .collect(Collectors.toList()));
  }

  static PermissionInfo copy(PermissionInfo info) {
    return Parcels.copy(info, PermissionInfo.CREATOR);
  }

  private static PermissionGroupInfo copy(PermissionGroupInfo info) {
    return Parcels.copy(info, PermissionGroupInfo.CREATOR);
  }
}
