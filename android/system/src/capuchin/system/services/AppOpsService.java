package capuchin.system.services;

import android.app.AppOpsManager;
import android.app.SyncNotedAppOp;
import android.content.AttributionSource;
import android.content.AttributionSourceState;
import com.android.internal.app.IAppOpsService;

/** Every operation is allowed; permissions alone decide. */
public final class AppOpsService extends IAppOpsService.Default {
  @Override
  public SyncNotedAppOp noteOperation(
      int op,
      int uid,
      String name,
      String tag,
      boolean collect,
      String message,
      boolean collectMessage) {
    return allowed(op);
  }

  @Override
  public SyncNotedAppOp noteProxyOperation(
      int op,
      AttributionSource source,
      boolean collect,
      String message,
      boolean collectMessage,
      boolean skipProxy) {
    return allowed(op);
  }

  @Override
  public SyncNotedAppOp noteProxyOperationWithState(
      int op,
      AttributionSourceState source,
      boolean collect,
      String message,
      boolean collectMessage,
      boolean skipProxy) {
    return allowed(op);
  }

  private static SyncNotedAppOp allowed(int op) {
    return new SyncNotedAppOp(AppOpsManager.MODE_ALLOWED, op, null, "android");
  }
}
