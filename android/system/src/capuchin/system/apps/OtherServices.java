package capuchin.system.apps;

import android.content.pm.ServiceInfo;
import android.os.Binder;
import android.os.IBinder;
import android.os.Parcel;
import android.permission.IPermissionController;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.binder.Binders;
import capuchin.system.packages.OtherApps;
import capuchin.system.packages.PermissionGroups;
import com.android.internal.infra.AndroidFuture;
import java.util.List;
import java.util.Set;

/** The services of the phone's other apps, which the app may bind. */
public final class OtherServices {
  private OtherServices() {}

  /** What the service's {@code onBind} gives. */
  public static IBinder binderOf(ServiceInfo service) {
    return switch (service.packageName) {
      case OtherApps.BROWSER -> new CustomTabs();
      case OtherApps.PERMISSION_CONTROLLER -> Binders.binderOf(new PermissionController());
      default -> Binders.binderOf(null);
    };
  }

  /** The browser's side of Custom Tabs. Its interface is in the app, so it goes by call numbers. */
  private static final class CustomTabs extends Binder {
    private static final int WARM_UP = 2;
    private static final int NEW_SESSION = 3;
    private static final int MAY_LAUNCH_URL = 4;
    private static final int UPDATE_VISUALS = 6;
    private static final int NEW_SESSION_WITH_EXTRAS = 10;

    @Override
    protected boolean onTransact(int call, Parcel data, Parcel reply, int flags) {
      if (call == NEW_SESSION || call == NEW_SESSION_WITH_EXTRAS) {
        Limits.record(LimitKind.WEB_CONTENT);
      }
      boolean accepted =
          Set.of(WARM_UP, NEW_SESSION, MAY_LAUNCH_URL, UPDATE_VISUALS, NEW_SESSION_WITH_EXTRAS)
              .contains(call);
      if (reply != null) {
        reply.writeNoException();
        // The same zero is false, and a null Bundle.
        reply.writeBoolean(accepted);
      }
      return true;
    }
  }

  /** Knows which permissions belong together. */
  public static final class PermissionController extends IPermissionController.Default {
    @Override
    public void getPlatformPermissionsForGroup(String group, AndroidFuture<List<String>> answer) {
      answer.complete(PermissionGroups.membersOf(group));
    }

    @Override
    public void getGroupOfPlatformPermission(String permission, AndroidFuture<String> answer) {
      answer.complete(PermissionGroups.of(permission).orElse(null));
    }
  }
}
