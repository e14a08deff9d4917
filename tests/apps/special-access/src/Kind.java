package fixture.specialaccess;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.Activity;
import android.app.AlarmManager;
import android.app.AppOpsManager;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.app.role.RoleManager;
import android.app.usage.StorageStatsManager;
import android.app.usage.UsageStatsManager;
import android.content.ComponentName;
import android.content.Intent;
import android.media.session.MediaSessionManager;
import android.net.Uri;
import android.os.Environment;
import android.os.PowerManager;
import android.os.Process;
import android.os.storage.StorageManager;
import android.provider.Settings;
import android.view.View;
import android.view.WindowManager;
import android.view.accessibility.AccessibilityManager;
import fixture.Checks;
import fixture.Expect;

/** Each kind of access, with all that tells of it and the calls that need it. */
enum Kind {
  OVERLAYS(Settings.ACTION_MANAGE_OVERLAY_PERMISSION),
  WRITE_SETTINGS(Settings.ACTION_MANAGE_WRITE_SETTINGS),
  ALL_FILES(Settings.ACTION_MANAGE_APP_ALL_FILES_ACCESS_PERMISSION),
  USAGE(Settings.ACTION_USAGE_ACCESS_SETTINGS),
  UNKNOWN_APPS(Settings.ACTION_MANAGE_UNKNOWN_APP_SOURCES),
  EXACT_ALARMS(Settings.ACTION_REQUEST_SCHEDULE_EXACT_ALARM),
  BATTERY(Settings.ACTION_REQUEST_IGNORE_BATTERY_OPTIMIZATIONS),
  DO_NOT_DISTURB(Settings.ACTION_NOTIFICATION_POLICY_ACCESS_SETTINGS),
  LISTENER(Settings.ACTION_NOTIFICATION_LISTENER_SETTINGS),
  ACCESSIBILITY(Settings.ACTION_ACCESSIBILITY_SETTINGS),
  ROLE(null);

  private final String screen;

  Kind(String screen) {
    this.screen = screen;
  }

  Intent request(Activity app) {
    return this == ROLE
        ? app.getSystemService(RoleManager.class)
            .createRequestRoleIntent(RoleManager.ROLE_CALL_SCREENING)
        : new Intent(screen, Uri.parse("package:" + app.getPackageName()));
  }

  /** Crashes unless all the signs agree. */
  boolean isGranted(Activity app) {
    boolean[] signs = signs(app);
    for (int i = 0; i < signs.length; i++) {
      Expect.that(signs[i] == signs[0], "sign " + i + " of " + this + " agrees with the first");
    }
    return signs[0];
  }

  private boolean[] signs(Activity app) {
    NotificationManager notifications = app.getSystemService(NotificationManager.class);
    switch (this) {
      case OVERLAYS:
        return of(
            Settings.canDrawOverlays(app),
            allows(app, AppOpsManager.OPSTR_SYSTEM_ALERT_WINDOW),
            works(WindowManager.BadTokenException.class, () -> showOverlay(app)));
      case WRITE_SETTINGS:
        return of(
            Settings.System.canWrite(app),
            allows(app, AppOpsManager.OPSTR_WRITE_SETTINGS),
            works(
                () ->
                    Settings.System.putInt(
                        app.getContentResolver(), Settings.System.SCREEN_BRIGHTNESS, 9)));
      case ALL_FILES:
        return of(
            Environment.isExternalStorageManager(), allows(app, "android:manage_external_storage"));
      case USAGE:
        return of(
            allows(app, AppOpsManager.OPSTR_GET_USAGE_STATS),
            !app.getSystemService(UsageStatsManager.class)
                .queryUsageStats(UsageStatsManager.INTERVAL_DAILY, 0, Long.MAX_VALUE)
                .isEmpty(),
            works(
                () ->
                    app.getSystemService(StorageStatsManager.class)
                        .queryStatsForUser(StorageManager.UUID_DEFAULT, Process.myUserHandle())));
      case UNKNOWN_APPS:
        return of(
            app.getPackageManager().canRequestPackageInstalls(),
            allows(app, "android:request_install_packages"));
      case EXACT_ALARMS:
        AlarmManager alarms = app.getSystemService(AlarmManager.class);
        PendingIntent never =
            PendingIntent.getBroadcast(app, 0, new Intent("never"), PendingIntent.FLAG_IMMUTABLE);
        return of(
            alarms.canScheduleExactAlarms(),
            works(() -> alarms.setExact(AlarmManager.RTC, Long.MAX_VALUE / 2, never)));
      case BATTERY:
        return of(
            app.getSystemService(PowerManager.class)
                .isIgnoringBatteryOptimizations(app.getPackageName()));
      case DO_NOT_DISTURB:
        return of(
            notifications.isNotificationPolicyAccessGranted(),
            works(
                () ->
                    notifications.setInterruptionFilter(
                        NotificationManager.INTERRUPTION_FILTER_ALARMS)),
            notifications.getCurrentInterruptionFilter()
                == NotificationManager.INTERRUPTION_FILTER_ALARMS);
      case LISTENER:
        ComponentName listener = new ComponentName(app, Services.Listener.class);
        return of(
            notifications.isNotificationListenerAccessGranted(listener),
            lists(app, "enabled_notification_listeners", listener),
            works(
                () -> app.getSystemService(MediaSessionManager.class).getActiveSessions(listener)),
            Services.listening);
      case ACCESSIBILITY:
        AccessibilityManager accessibility = app.getSystemService(AccessibilityManager.class);
        return of(
            accessibility.isEnabled(),
            !accessibility
                .getEnabledAccessibilityServiceList(AccessibilityServiceInfo.FEEDBACK_ALL_MASK)
                .isEmpty(),
            lists(
                app,
                Settings.Secure.ENABLED_ACCESSIBILITY_SERVICES,
                new ComponentName(app, Services.Helper.class)),
            Services.helping);
      default:
        return of(
            app.getSystemService(RoleManager.class).isRoleHeld(RoleManager.ROLE_CALL_SCREENING));
    }
  }

  private static boolean[] of(boolean... signs) {
    return signs;
  }

  private static boolean allows(Activity app, String op) {
    return app.getSystemService(AppOpsManager.class)
            .unsafeCheckOpNoThrow(op, Process.myUid(), app.getPackageName())
        == AppOpsManager.MODE_ALLOWED;
  }

  private static boolean lists(Activity app, String setting, ComponentName service) {
    return service
        .flattenToString()
        .equals(Settings.Secure.getString(app.getContentResolver(), setting));
  }

  private static void showOverlay(Activity app) {
    WindowManager windows = app.getApplicationContext().getSystemService(WindowManager.class);
    View overlay = new View(app);
    windows.addView(
        overlay,
        new WindowManager.LayoutParams(WindowManager.LayoutParams.TYPE_APPLICATION_OVERLAY));
    windows.removeViewImmediate(overlay);
  }

  private static boolean works(Checks.Check call) {
    return works(SecurityException.class, call);
  }

  private static boolean works(Class<? extends Exception> refusal, Checks.Check call) {
    try {
      call.run();
      return true;
    } catch (Exception e) {
      if (refusal.isInstance(e)) {
        return false;
      }
      throw new AssertionError("unlike Android: " + e, e);
    }
  }
}
