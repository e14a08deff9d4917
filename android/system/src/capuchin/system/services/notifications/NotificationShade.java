package capuchin.system.services.notifications;

import android.app.Notification;
import android.app.PendingIntent;
import android.service.notification.StatusBarNotification;
import capuchin.system.components.PendingIntents;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The app's notifications, as the person who pulls them down sees them. */
public record NotificationShade(NotificationService service) {
  public record Entry(String title, List<String> buttons) {}

  public List<Entry> entries() {
    return service.shown().stream()
        .map(StatusBarNotification::getNotification)
        .map(
            shown ->
                new Entry(
                    Objects.toString(shown.extras.getCharSequence(Notification.EXTRA_TITLE), ""),
                    buttonsOf(shown).stream().map(button -> String.valueOf(button.title)).toList()))
        .toList();
  }

  /** Buttons count from 1, and 0 is the notification itself. */
  public void tap(int index, int button) {
    List<StatusBarNotification> shown = service.shown();
    if (index >= shown.size()) {
      return;
    }
    StatusBarNotification posted = shown.get(index);
    Notification notification = posted.getNotification();
    PendingIntent intent =
        button == 0
            ? notification.contentIntent
            : buttonsOf(notification).get(button - 1).actionIntent;
    if (intent == null) {
      return;
    }
    if (button == 0 && (notification.flags & Notification.FLAG_AUTO_CANCEL) != 0) {
      service.cancelNotificationWithTag(null, null, posted.getTag(), posted.getId(), 0);
    }
    PendingIntents.send(intent, null);
  }

  /** But for those that take a typed reply. */
  private static List<Notification.Action> buttonsOf(Notification notification) {
    return notification.actions == null
        ? List.of()
        : Arrays.stream(notification.actions)
            .filter(action -> action != null && action.getRemoteInputs() == null)
            .toList();
  }
}
