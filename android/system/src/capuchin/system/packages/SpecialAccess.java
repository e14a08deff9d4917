package capuchin.system.packages;

import android.app.AppOpsManager;
import android.content.ComponentName;
import android.content.pm.ResolveInfo;
import android.os.Build;
import capuchin.system.binder.Refusal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The special access that the app has. Every service that tells of it or needs it asks here. */
public final class SpecialAccess {
  private final Components components;
  private final Permissions permissions;
  private final Set<Access> granted = EnumSet.noneOf(Access.class);
  private final List<Consumer<Access>> observers = new ArrayList<>();

  SpecialAccess(Components components, Permissions permissions) {
    this.components = components;
    this.permissions = permissions;
  }

  public boolean has(Access access) {
    return granted.contains(access)
        // Android 6 took these two away from newer apps, and Android 14 the alarms.
        || access.op != AppOpsManager.OP_NONE && permissions.holds(access.permission)
        || access == Access.EXACT_ALARMS
            && components.app().targetSdk() < Build.VERSION_CODES.TIRAMISU
            && permissions.declares(access.permission)
        || access == Access.DO_NOT_DISTURB && granted.contains(Access.NOTIFICATION_LISTENER);
  }

  /** Throws a SecurityException with the message unless the app has the access. */
  public void enforce(Access access, String message) {
    if (!has(access)) {
      throw Refusal.of(new SecurityException(message));
    }
  }

  /** Does nothing if Settings would not list the app, or the person has decided against it. */
  public void grant(Access access) {
    if (isListed(access)
        && !permissions.isRefusedForGood(access.permission)
        && granted.add(access)) {
      List.copyOf(observers).forEach(observer -> observer.accept(access));
    }
  }

  public void onGrant(Consumer<Access> observer) {
    observers.add(observer);
  }

  /** The app's services that can be switched on for {@code access}. */
  public List<ResolveInfo> candidates(Access access) {
    return access.serviceAction().stream()
        .flatMap(action -> ServiceDescriptions.taking(components, action).stream())
        .filter(found -> access.permission.equals(found.serviceInfo.permission))
        .toList();
  }

  /** Those that are switched on. */
  public List<ComponentName> services(Access access) {
    return has(access)
        ? candidates(access).stream().map(it -> it.serviceInfo.getComponentName()).toList()
        : List.of();
  }

  private boolean isListed(Access access) {
    return access.serviceAction().isPresent()
        ? !candidates(access).isEmpty()
        : access == Access.UNRESTRICTED_BATTERY || permissions.declares(access.permission);
  }
}
