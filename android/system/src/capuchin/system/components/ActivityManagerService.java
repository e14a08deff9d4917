package capuchin.system.components;

import android.app.ActivityManager;
import android.app.ActivityThread;
import android.app.ContentProviderHolder;
import android.app.IActivityManager;
import android.app.IApplicationThread;
import android.app.IServiceConnection;
import android.app.Notification;
import android.content.ComponentName;
import android.content.Context;
import android.content.IIntentReceiver;
import android.content.IIntentSender;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ApplicationInfo;
import android.content.pm.ProviderInfoList;
import android.content.res.CompatibilityInfo;
import android.content.res.Configuration;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.os.Debug;
import android.os.IBinder;
import android.os.RemoteCallback;
import android.os.RemoteException;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Parcels;
import capuchin.system.packages.Components;
import capuchin.system.packages.InstalledApp;
import capuchin.system.packages.Permissions;
import capuchin.system.process.AppIdentity;
import capuchin.system.process.AppThreadProxy;
import capuchin.system.windows.Windows;
import java.io.FileDescriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The activity manager: it binds the process, and passes each call to the part that it concerns.
 */
public final class ActivityManagerService extends IActivityManager.Default {
  /** The parts that answer for the app's components other than activities. */
  public record Parts(
      Services services,
      Broadcasts broadcasts,
      Providers providers,
      PendingIntents pendingIntents) {}

  private static final long GIGABYTE = 1L << 30;

  private final InstalledApp installed;
  private final Components components;
  private final Permissions permissions;
  private final AppThreadProxy app;
  private final Windows windows;
  private final Parts parts;

  public ActivityManagerService(
      InstalledApp installed,
      Components components,
      Permissions permissions,
      AppThreadProxy app,
      Windows windows,
      Parts parts) {
    this.installed = installed;
    this.components = components;
    this.permissions = permissions;
    this.app = app;
    this.windows = windows;
    this.parts = parts;
  }

  @Override
  public void attachApplication(IApplicationThread thread, long startSequence) {
    ApplicationInfo info = components.applicationInfo(0);
    ProviderInfoList providers = ProviderInfoList.fromList(parts.providers().atStart());
    app.attach(
        thread,
        unused ->
            bindApplication(
                thread,
                info.processName,
                info,
                providers,
                getConfiguration(),
                CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO,
                coreSettings(),
                Build.UNKNOWN,
                installed.disabledChanges(),
                new long[0],
                new long[0],
                new FileDescriptor()));
  }

  /** There are none. Android 17 looks for them under the id of the device. */
  private static Bundle coreSettings() {
    Bundle settings = new Bundle();
    settings.putBundle(String.valueOf(Context.DEVICE_ID_DEFAULT), new Bundle());
    return settings;
  }

  @ByName
  private static native void bindApplication(
      IApplicationThread receiver,
      String packageName,
      ApplicationInfo info,
      ProviderInfoList providerList,
      Configuration config,
      CompatibilityInfo compatInfo,
      Bundle coreSettings,
      String buildSerial,
      long[] disabledCompatChanges,
      @ByName.Optional long[] enabledCompatChanges,
      long[] loggableCompatChanges,
      @ByName.Optional FileDescriptor applicationSharedMemoryFd)
      throws RemoteException;

  @Override
  public Configuration getConfiguration() {
    return windows.screen().configuration();
  }

  @Override
  public int checkPermission(String permission, int pid, int uid) {
    return permissions.check(permission);
  }

  @Override
  public int checkPermissionForDevice(String permission, int pid, int uid, int device) {
    return permissions.check(permission);
  }

  @Override
  public List<ActivityManager.RunningAppProcessInfo> getRunningAppProcesses() {
    ActivityManager.RunningAppProcessInfo info = new ActivityManager.RunningAppProcessInfo();
    getMyMemoryState(info);
    return new ArrayList<>(List.of(info));
  }

  @Override
  public void getMyMemoryState(ActivityManager.RunningAppProcessInfo out) {
    out.processName = components.applicationInfo(0).processName;
    out.pkgList = new String[] {components.app().packageName()};
    out.pid = AppIdentity.PID;
    out.uid = AppIdentity.UID;
    out.importance = ActivityManager.RunningAppProcessInfo.IMPORTANCE_FOREGROUND;
  }

  @Override
  public void getMemoryInfo(ActivityManager.MemoryInfo out) {
    out.advertisedMem = 4 * GIGABYTE;
    out.totalMem = 4 * GIGABYTE;
    out.availMem = 2 * GIGABYTE;
    out.threshold = GIGABYTE / 4;
  }

  @Override
  public Debug.MemoryInfo[] getProcessMemoryInfo(int[] pids) {
    return Arrays.stream(pids)
        .mapToObj(pid -> new Debug.MemoryInfo())
        .toArray(Debug.MemoryInfo[]::new);
  }

  @Override
  public ContentProviderHolder getContentProvider(
      IApplicationThread thread, String caller, String authority, int user, boolean stable) {
    return parts.providers().find(authority);
  }

  /** Asked only for a URI that has no provider. */
  @Override
  public void getMimeTypeFilterAsync(Uri uri, int user, RemoteCallback answer) {
    answer.sendResult(Bundle.EMPTY);
  }

  @Override
  public ComponentName startService(
      IApplicationThread thread,
      Intent intent,
      String type,
      boolean foreground,
      String caller,
      String feature,
      int user) {
    return foreground
        ? parts.services().startInForeground(intent, type)
        : parts.services().start(intent, type);
  }

  @Override
  public int stopService(IApplicationThread thread, Intent intent, String type, int user) {
    return parts.services().stop(intent, type) ? 1 : 0;
  }

  @Override
  public boolean stopServiceToken(ComponentName name, IBinder token, int startId) {
    return parts.services().stopSelf(token, startId);
  }

  @Override
  public int bindServiceInstance(
      IApplicationThread thread,
      IBinder activity,
      Intent intent,
      String type,
      IServiceConnection connection,
      long flags,
      String instance,
      String caller,
      int user) {
    return parts.services().bind(intent, type, connection, flags) ? 1 : 0;
  }

  @Override
  public boolean unbindService(IServiceConnection connection) {
    return parts.services().unbind(connection);
  }

  @ByName
  public void publishService(
      IBinder token,
      @ByName.Optional Intent intent,
      @ByName.Optional IBinder bindToken,
      IBinder service) {
    parts.services().publish(token, intent, bindToken, service);
  }

  @ByName
  public void unbindFinished(
      IBinder token, @ByName.Optional Intent service, @ByName.Optional IBinder bindToken) {
    parts.services().wantRebind(token, service, bindToken);
  }

  @ByName
  public void serviceDoneExecuting(IBinder token, int type, int res) {
    if (type == ActivityThread.SERVICE_DONE_EXECUTING_START) {
      parts.services().noteStartMode(token, res);
    }
  }

  @Override
  public void setServiceForeground(
      ComponentName name, IBinder token, int id, Notification notification, int flags, int type) {
    parts.services().setForeground(token, id != 0, type);
  }

  @Override
  public List<ActivityManager.RunningServiceInfo> getServices(int max, int flags) {
    return parts.services().running();
  }

  @Override
  public Intent registerReceiverWithFeature(
      IApplicationThread thread,
      String caller,
      String feature,
      String id,
      IIntentReceiver receiver,
      IntentFilter filter,
      String permission,
      int user,
      int flags) {
    if (receiver != null) {
      parts.broadcasts().checkExportFlag(caller, filter, flags);
    }
    return parts.broadcasts().register(receiver, filter);
  }

  @Override
  public void unregisterReceiver(IIntentReceiver receiver) {
    parts.broadcasts().unregister(receiver);
  }

  @Override
  public int broadcastIntentWithFeature(
      IApplicationThread thread,
      String feature,
      Intent intent,
      String type,
      IIntentReceiver last,
      int code,
      String data,
      Bundle extras,
      String[] required,
      String[] excluded,
      String[] excludedPackages,
      int appOp,
      Bundle options,
      boolean ordered,
      boolean sticky,
      int user) {
    if (sticky && !ordered) {
      parts.broadcasts().sendSticky(intent);
    } else {
      parts
          .broadcasts()
          .send(
              intent, type, ordered, last, new Broadcasts.Result(code, data, Parcels.copy(extras)));
    }
    return ActivityManager.BROADCAST_SUCCESS;
  }

  @Override
  public void finishReceiver(
      IBinder who, int code, String data, Bundle extras, boolean abort, int flags) {
    parts.broadcasts().finished(new Broadcasts.Result(code, data, Parcels.copy(extras)), abort);
  }

  @Override
  public IIntentSender getIntentSenderWithFeature(
      int kind,
      String caller,
      String feature,
      IBinder token,
      String who,
      int requestCode,
      Intent[] intents,
      String[] types,
      int flags,
      Bundle options,
      int user) {
    return parts.pendingIntents().obtain(kind, requestCode, intents, types, flags);
  }

  @Override
  public void cancelIntentSender(IIntentSender sender) {
    ((PendingIntents.Sender) sender).cancel();
  }

  @Override
  public ActivityManager.PendingIntentInfo getInfoForIntentSender(IIntentSender target) {
    PendingIntents.Sender sender = (PendingIntents.Sender) target;
    return new ActivityManager.PendingIntentInfo(
        components.app().packageName(), AppIdentity.UID, sender.isImmutable(), sender.kind());
  }

  @Override
  public int sendIntentSender(
      IApplicationThread thread,
      IIntentSender target,
      IBinder allowlist,
      int code,
      Intent fillIn,
      String type,
      IIntentReceiver done,
      String permission,
      Bundle options) {
    return ((PendingIntents.Sender) target).fire(fillIn, null, null, -1, done);
  }

  @Override
  public boolean isIntentSenderTargetedToPackage(IIntentSender sender) {
    return ((PendingIntents.Sender) sender).isTargetedToPackage();
  }
}
