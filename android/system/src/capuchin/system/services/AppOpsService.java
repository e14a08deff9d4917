package capuchin.system.services;

import android.app.AppOpsManager;
import android.app.SyncNotedAppOp;
import android.companion.virtual.VirtualDeviceManager;
import android.content.AttributionSource;
import android.content.AttributionSourceState;
import android.content.pm.ApplicationInfo;
import android.os.Build;
import android.os.IBinder;
import capuchin.system.binder.ByName;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;
import capuchin.system.process.AppIdentity;
import com.android.internal.app.IAppOpsCallback;
import com.android.internal.app.IAppOpsService;
import java.util.ArrayList;
import java.util.List;

/** The app-ops service. App-ops follow the app's permissions and its special access. */
public final class AppOpsService extends IAppOpsService.Default {
  private record Watcher(int op, IAppOpsCallback callback) {}

  private final CoreServices core;
  private final String appName;
  private final List<Watcher> watchers = new ArrayList<>();

  public AppOpsService(CoreServices core, Callbacks callbacks) {
    this.core = core;
    appName = core.components().app().packageName();
    callbacks.onProcessDeath(watchers::clear);
    core.permissions().special().onGrant(access -> tell(access.op, callbacks));
  }

  @Override
  public int checkOperation(int op, int uid, String name) {
    return uid == AppIdentity.UID ? modeOf(op) : AppOpsManager.opToDefaultMode(op);
  }

  @ByName
  public int checkOperationForDevice(int code, int uid, String packageName) {
    return checkOperation(code, uid, packageName);
  }

  @Override
  public int checkOperationRaw(int op, int uid, String name, String tag) {
    return checkOperation(op, uid, name);
  }

  @Override
  public int checkOperationRawForDevice(int op, int uid, String name, String tag, int device) {
    return checkOperation(op, uid, name);
  }

  @Override
  public int checkPackage(int uid, String name) {
    return (uid == AppIdentity.UID) == appName.equals(name)
        ? AppOpsManager.MODE_ALLOWED
        : AppOpsManager.MODE_ERRORED;
  }

  @Override
  public SyncNotedAppOp noteOperation(
      int op,
      int uid,
      String name,
      String tag,
      boolean collect,
      String message,
      boolean collectMessage) {
    return noted(op, uid);
  }

  @Override
  public SyncNotedAppOp noteProxyOperation(
      int op,
      AttributionSource source,
      boolean collect,
      String message,
      boolean collectMessage,
      boolean skipProxy) {
    return noted(op, source.getUid());
  }

  @Override
  public SyncNotedAppOp noteProxyOperationWithState(
      int op,
      AttributionSourceState source,
      boolean collect,
      String message,
      boolean collectMessage,
      boolean skipProxy) {
    return noted(op, source.uid);
  }

  @Override
  public SyncNotedAppOp startOperation(
      IBinder client,
      int op,
      int uid,
      String name,
      String tag,
      boolean ifDefault,
      boolean collect,
      String message,
      boolean collectMessage,
      int flags,
      int chain) {
    return noted(op, uid);
  }

  @Override
  public SyncNotedAppOp startProxyOperationWithState(
      IBinder client,
      int op,
      AttributionSourceState source,
      boolean ifDefault,
      boolean collect,
      String message,
      boolean collectMessage,
      boolean skipProxy,
      int proxyFlags,
      int proxiedFlags,
      int chain) {
    return noted(op, source.uid);
  }

  @Override
  public void startWatchingModeWithFlags(int op, String name, int flags, IAppOpsCallback callback) {
    watchers.add(new Watcher(op, callback));
  }

  @Override
  public void stopWatchingMode(IAppOpsCallback callback) {
    watchers.removeIf(watcher -> watcher.callback() == callback);
  }

  private int modeOf(int op) {
    if (Access.ofOp(op).filter(core.permissions().special()::has).isPresent()
        || op == AppOpsManager.OP_LEGACY_STORAGE && hasLegacyStorage()) {
      return AppOpsManager.MODE_ALLOWED;
    }
    return core.permissions().awaitsConsent(AppOpsManager.opToPermission(op))
        ? AppOpsManager.MODE_IGNORED
        : AppOpsManager.opToDefaultMode(op);
  }

  private boolean hasLegacyStorage() {
    ApplicationInfo app = core.components().applicationInfo(0);
    return app.targetSdkVersion < Build.VERSION_CODES.R && app.hasRequestedLegacyExternalStorage();
  }

  private SyncNotedAppOp noted(int op, int uid) {
    return new SyncNotedAppOp(checkOperation(op, uid, appName), op, null, appName);
  }

  private void tell(int op, Callbacks callbacks) {
    for (Watcher watcher : watchers) {
      if (watcher.op() == op && op != AppOpsManager.OP_NONE) {
        callbacks.post(
            () ->
                watcher
                    .callback()
                    .opChanged(
                        op,
                        AppIdentity.UID,
                        appName,
                        VirtualDeviceManager.PERSISTENT_DEVICE_ID_DEFAULT));
      }
    }
  }
}
