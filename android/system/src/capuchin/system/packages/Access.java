package capuchin.system.packages;

import android.Manifest;
import android.accessibilityservice.AccessibilityService;
import android.app.AppOpsManager;
import android.provider.Settings;
import android.service.notification.NotificationListenerService;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The kinds of access that the person grants on a screen of Settings, and not in a dialog. */
public enum Access {
  OVERLAYS(
      Manifest.permission.SYSTEM_ALERT_WINDOW,
      AppOpsManager.OP_SYSTEM_ALERT_WINDOW,
      Settings.ACTION_MANAGE_OVERLAY_PERMISSION),
  WRITE_SETTINGS(
      Manifest.permission.WRITE_SETTINGS,
      AppOpsManager.OP_WRITE_SETTINGS,
      Settings.ACTION_MANAGE_WRITE_SETTINGS),
  ALL_FILES(
      Manifest.permission.MANAGE_EXTERNAL_STORAGE,
      AppOpsManager.OP_MANAGE_EXTERNAL_STORAGE,
      Settings.ACTION_MANAGE_APP_ALL_FILES_ACCESS_PERMISSION,
      Settings.ACTION_MANAGE_ALL_FILES_ACCESS_PERMISSION),
  MEDIA_MANAGEMENT(
      Manifest.permission.MANAGE_MEDIA,
      AppOpsManager.OP_MANAGE_MEDIA,
      Settings.ACTION_REQUEST_MANAGE_MEDIA),
  USAGE(
      Manifest.permission.PACKAGE_USAGE_STATS,
      AppOpsManager.OP_GET_USAGE_STATS,
      Settings.ACTION_USAGE_ACCESS_SETTINGS),
  UNKNOWN_APPS(
      Manifest.permission.REQUEST_INSTALL_PACKAGES,
      AppOpsManager.OP_REQUEST_INSTALL_PACKAGES,
      Settings.ACTION_MANAGE_UNKNOWN_APP_SOURCES),
  EXACT_ALARMS(
      Manifest.permission.SCHEDULE_EXACT_ALARM,
      AppOpsManager.OP_SCHEDULE_EXACT_ALARM,
      Settings.ACTION_REQUEST_SCHEDULE_EXACT_ALARM),
  UNRESTRICTED_BATTERY(
      Manifest.permission.REQUEST_IGNORE_BATTERY_OPTIMIZATIONS,
      AppOpsManager.OP_NONE,
      Settings.ACTION_REQUEST_IGNORE_BATTERY_OPTIMIZATIONS,
      Settings.ACTION_IGNORE_BATTERY_OPTIMIZATION_SETTINGS),
  DO_NOT_DISTURB(
      Manifest.permission.ACCESS_NOTIFICATION_POLICY,
      AppOpsManager.OP_NONE,
      Settings.ACTION_NOTIFICATION_POLICY_ACCESS_SETTINGS),
  NOTIFICATION_LISTENER(
      Manifest.permission.BIND_NOTIFICATION_LISTENER_SERVICE,
      AppOpsManager.OP_NONE,
      Settings.ACTION_NOTIFICATION_LISTENER_SETTINGS,
      Settings.ACTION_NOTIFICATION_LISTENER_DETAIL_SETTINGS),
  ACCESSIBILITY(
      Manifest.permission.BIND_ACCESSIBILITY_SERVICE,
      AppOpsManager.OP_NONE,
      Settings.ACTION_ACCESSIBILITY_SETTINGS);

  /** What the app asks for in its manifest, or guards its service with. */
  public final String permission;

  /** The app-op that holds the grant, or {@code OP_NONE}. */
  public final int op;

  /** The actions that open its screen. */
  private final List<String> screens;

  Access(String permission, int op, String... screens) {
    this.permission = permission;
    this.op = op;
    this.screens = List.of(screens);
  }

  public static Optional<Access> onScreen(String action) {
    return find(access -> access.screens.contains(String.valueOf(action)));
  }

  public static Optional<Access> ofOp(int op) {
    return find(access -> access.op == op && op != AppOpsManager.OP_NONE);
  }

  static Optional<Access> behind(String permission) {
    return find(access -> access.permission.equals(permission));
  }

  /** The action of the services that the system binds once it is granted, if there are such. */
  public Optional<String> serviceAction() {
    return switch (this) {
      case NOTIFICATION_LISTENER -> Optional.of(NotificationListenerService.SERVICE_INTERFACE);
      case ACCESSIBILITY -> Optional.of(AccessibilityService.SERVICE_INTERFACE);
      default -> Optional.empty();
    };
  }

  private static Optional<Access> find(Predicate<Access> wanted) {
    return Arrays.stream(values()).filter(wanted).findFirst();
  }
}
