package capuchin.system.packages;

import android.Manifest.permission_group;
import android.app.role.IRoleManager;
import android.app.role.RoleManager;
import android.content.Intent;
import android.net.Uri;
import android.provider.Telephony;
import android.telecom.CallRedirectionService;
import android.telecom.CallScreeningService;
import java.util.HashSet;
import java.util.Set;

/** The default apps. The app can become one if it has the component that the role calls for. */
public final class RoleService extends IRoleManager.Default {
  /** {@code usual} is the holder on a new phone, or null. */
  private record Role(String usual, Components.Kind kind, Intent needed, Set<String> groups) {}

  private final Components components;
  private final Permissions permissions;
  private final Set<String> held = new HashSet<>();

  public RoleService(Components components, Permissions permissions) {
    this.components = components;
    this.permissions = permissions;
  }

  /** The person picks the app. Returns whether it was among the choices. */
  public boolean grant(String name) {
    Role role = role(name);
    if (role == null || components.resolve(role.kind(), role.needed(), null, 0).isEmpty()) {
      return false;
    }
    held.add(name);
    permissions.grantGroups(role.groups());
    return true;
  }

  /** Null if the role has none. */
  public String holderOf(String name) {
    return held.contains(name) ? components.app().packageName() : role(name).usual();
  }

  @Override
  public boolean isRoleAvailableAsUser(String name, int user) {
    return role(name) != null;
  }

  @Override
  public boolean isRoleHeldAsUser(String name, String caller, int user) {
    return held.contains(name);
  }

  @Override
  public String getSmsRoleHolder(int user) {
    return holderOf(RoleManager.ROLE_SMS);
  }

  private static Role role(String name) {
    Set<String> calls =
        Set.of(
            permission_group.PHONE,
            permission_group.CONTACTS,
            permission_group.SMS,
            permission_group.CALL_LOG,
            permission_group.NOTIFICATIONS);
    return switch (String.valueOf(name)) {
      case RoleManager.ROLE_BROWSER ->
          new Role(
              OtherApps.BROWSER,
              Components.Kind.ACTIVITY,
              new Intent(Intent.ACTION_VIEW, Uri.parse("http:")),
              Set.of());
      case RoleManager.ROLE_DIALER ->
          new Role(
              OtherApps.DIALER, Components.Kind.ACTIVITY, new Intent(Intent.ACTION_DIAL), calls);
      case RoleManager.ROLE_SMS ->
          new Role(
              "com.android.messaging",
              Components.Kind.RECEIVER,
              new Intent(Telephony.Sms.Intents.SMS_DELIVER_ACTION),
              calls);
      case RoleManager.ROLE_HOME ->
          new Role(
              "com.android.launcher3",
              Components.Kind.ACTIVITY,
              new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_HOME),
              Set.of());
      case RoleManager.ROLE_CALL_SCREENING ->
          new Role(
              null,
              Components.Kind.SERVICE,
              new Intent(CallScreeningService.SERVICE_INTERFACE),
              Set.of());
      case RoleManager.ROLE_CALL_REDIRECTION ->
          new Role(
              null,
              Components.Kind.SERVICE,
              new Intent(CallRedirectionService.SERVICE_INTERFACE),
              Set.of());
      default -> null;
    };
  }
}
