package capuchin.system.services.shell;

import android.app.ActivityThread;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ILauncherApps;
import android.content.pm.IncrementalStatesInfo;
import android.content.pm.LauncherActivityInfoInternal;
import android.content.pm.ParceledListSlice;
import android.content.pm.ResolveInfo;
import android.os.RemoteException;
import android.os.UserHandle;
import capuchin.system.binder.ByName;
import java.util.ArrayList;
import java.util.List;

/** Shows a launcher what the package manager knows. */
public final class LauncherService extends ILauncherApps.Default {
  @Override
  public ParceledListSlice<LauncherActivityInfoInternal> getLauncherActivities(
      String caller, String packageName, UserHandle user) throws RemoteException {
    Intent intent =
        new Intent(Intent.ACTION_MAIN)
            .addCategory(Intent.CATEGORY_LAUNCHER)
            .setPackage(packageName);
    List<LauncherActivityInfoInternal> activities = new ArrayList<>();
    for (Object found :
        ActivityThread.getPackageManager().queryIntentActivities(intent, null, 0, 0).getList()) {
      activities.add(describe(((ResolveInfo) found).activityInfo));
    }
    return new ParceledListSlice<>(activities);
  }

  @Override
  public LauncherActivityInfoInternal resolveLauncherActivityInternal(
      String caller, ComponentName name, UserHandle user) throws RemoteException {
    ActivityInfo info =
        name == null ? null : ActivityThread.getPackageManager().getActivityInfo(name, 0, 0);
    return info == null ? null : describe(info);
  }

  @Override
  public boolean isActivityEnabled(String caller, ComponentName name, UserHandle user)
      throws RemoteException {
    return resolveLauncherActivityInternal(caller, name, user) != null;
  }

  @Override
  public ApplicationInfo getApplicationInfo(
      String caller, String packageName, int flags, UserHandle user) throws RemoteException {
    return ActivityThread.getPackageManager().getApplicationInfo(packageName, flags, 0);
  }

  @Override
  public boolean isPackageEnabled(String caller, String packageName, UserHandle user)
      throws RemoteException {
    return getApplicationInfo(caller, packageName, 0, user) != null;
  }

  @Override
  public List<UserHandle> getUserProfiles() {
    return new ArrayList<>(List.of(UserHandle.SYSTEM));
  }

  @ByName
  public void startActivityAsUser(ComponentName component) {
    ActivityThread.currentApplication()
        .startActivity(Intent.makeMainActivity(component).addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
  }

  private static LauncherActivityInfoInternal describe(ActivityInfo info) {
    return launcherInfo(info, new IncrementalStatesInfo(false, 1, 0), UserHandle.SYSTEM);
  }

  @ByName
  private static native LauncherActivityInfoInternal launcherInfo(
      ActivityInfo info, IncrementalStatesInfo incrementalStatesInfo, UserHandle user);
}
