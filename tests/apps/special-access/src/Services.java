package fixture.specialaccess;

import android.accessibilityservice.AccessibilityService;
import android.service.notification.NotificationListenerService;
import android.telecom.Call;
import android.telecom.CallScreeningService;
import android.view.accessibility.AccessibilityEvent;
import fixture.Expect;

/** The services that the person can switch on. */
public final class Services {
  static boolean listening;
  static boolean helping;

  private Services() {}

  public static class Listener extends NotificationListenerService {
    @Override
    public void onListenerConnected() {
      Expect.that(getActiveNotifications().length == 0, "a listener may read the notifications");
      listening = true;
    }
  }

  public static class Helper extends AccessibilityService {
    @Override
    protected void onServiceConnected() {
      Expect.that(getServiceInfo() != null, "an accessibility service has its description");
      helping = true;
    }

    @Override
    public void onAccessibilityEvent(AccessibilityEvent event) {}

    @Override
    public void onInterrupt() {}
  }

  public static class Screener extends CallScreeningService {
    @Override
    public void onScreenCall(Call.Details call) {}
  }
}
