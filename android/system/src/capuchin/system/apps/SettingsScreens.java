package capuchin.system.apps;

import android.app.AlarmManager;
import android.app.NotificationManager;
import android.app.role.RoleManager;
import android.content.Intent;
import android.provider.Settings;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;
import capuchin.system.packages.RoleService;
import capuchin.system.packages.SpecialAccess;
import java.util.Optional;

/** What a person grants by going through with a screen of Settings that the app has opened. */
public record SettingsScreens(CoreServices core, RoleService roles) {
  /** Empty if the request is for no such screen. */
  public Optional<ActivityResults.Answer> accept(Intent request) {
    String action = request.getAction();
    if (RoleManager.ACTION_REQUEST_ROLE.equals(action)) {
      return Optional.of(result(roles.grant(request.getStringExtra(Intent.EXTRA_ROLE_NAME))));
    }
    return Access.onScreen(action).map(access -> grant(access, action));
  }

  /** Most screens are left by Back, and so give no result, even after a grant. */
  private ActivityResults.Answer grant(Access access, String action) {
    boolean isDialog = action.equals(Settings.ACTION_REQUEST_IGNORE_BATTERY_OPTIMIZATIONS);
    SpecialAccess special = core.permissions().special();
    if (!special.has(access) && (!isDialog || core.permissions().holds(access.permission))) {
      special.grant(access);
      if (special.has(access)) {
        announce(access);
      }
    }
    return result((isDialog || access == Access.UNKNOWN_APPS) && special.has(access));
  }

  private void announce(Access access) {
    String action =
        switch (access) {
          case EXACT_ALARMS -> AlarmManager.ACTION_SCHEDULE_EXACT_ALARM_PERMISSION_STATE_CHANGED;
          case DO_NOT_DISTURB ->
              NotificationManager.ACTION_NOTIFICATION_POLICY_ACCESS_GRANTED_CHANGED;
          default -> null;
        };
    if (action != null) {
      core.broadcasts().send(new Intent(action).setPackage(core.components().app().packageName()));
    }
  }

  private static ActivityResults.Answer result(boolean ok) {
    return ok ? ActivityResults.Answer.ok(null) : ActivityResults.Answer.CANCELED;
  }
}
