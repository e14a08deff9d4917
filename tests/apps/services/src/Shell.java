package fixture.services;

import android.app.Activity;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.SearchManager;
import android.app.SearchableInfo;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.widget.TextView;
import android.widget.Toast;
import fixture.Checks;
import fixture.Expect;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

@SuppressWarnings("deprecation")
final class Shell {
  private final Activity activity;
  private final BlockingQueue<String> toastEvents = new LinkedBlockingQueue<>();

  Shell(Activity activity) {
    this.activity = activity;
  }

  void showToasts() {
    Toast text = Toast.makeText(activity, "Saved", Toast.LENGTH_SHORT);
    text.addCallback(
        new Toast.Callback() {
          @Override
          public void onToastShown() {
            toastEvents.add("shown");
          }

          @Override
          public void onToastHidden() {
            toastEvents.add("hidden");
          }
        });
    text.show();
    TextView view =
        new TextView(activity) {
          @Override
          protected void onAttachedToWindow() {
            super.onAttachedToWindow();
            toastEvents.add("attached");
          }

          @Override
          protected void onDetachedFromWindow() {
            super.onDetachedFromWindow();
            toastEvents.add("detached");
          }
        };
    view.setText("Custom");
    Toast custom = new Toast(activity);
    custom.setView(view);
    custom.show();
  }

  void toasts() throws InterruptedException {
    for (String event : Arrays.asList("shown", "hidden", "attached", "detached")) {
      Expect.that(Checks.next(toastEvents, event).equals(event), "toasts take turns");
    }
  }

  void channels() {
    NotificationManager manager = activity.getSystemService(NotificationManager.class);
    manager.createNotificationChannel(channel("Old", NotificationManager.IMPORTANCE_LOW));
    manager.createNotificationChannel(channel("New", NotificationManager.IMPORTANCE_HIGH));
    NotificationChannel kept = manager.getNotificationChannel("news");
    Expect.that(
        "New".contentEquals(kept.getName())
            && kept.getImportance() == NotificationManager.IMPORTANCE_LOW,
        "a channel can be renamed, but not made more important");
    manager.notify(
        1,
        new Notification.Builder(activity, "news")
            .setSmallIcon(android.R.drawable.ic_delete)
            .build());
    Expect.that(
        !manager.areNotificationsEnabled() && manager.getActiveNotifications().length == 0,
        "without POST_NOTIFICATIONS, a notification is dropped");
    kept.setGroup("absent");
    Checks.refused(
        IllegalArgumentException.class,
        "a channel's group must exist",
        () -> manager.createNotificationChannel(kept));
    manager.deleteNotificationChannel("news");
    Expect.that(manager.getNotificationChannels().isEmpty(), "a deleted channel is gone");
  }

  void clipboard() throws InterruptedException {
    ClipboardManager clipboard = activity.getSystemService(ClipboardManager.class);
    BlockingQueue<String> copied = new LinkedBlockingQueue<>();
    Expect.that(clipboard.getPrimaryClip() == null, "the clipboard starts empty");
    clipboard.addPrimaryClipChangedListener(() -> copied.add(clipboard.getText().toString()));
    clipboard.setPrimaryClip(ClipData.newPlainText("label", "text"));
    Expect.that(Checks.next(copied, "a listener hears of a clip").equals("text"), "its text");
  }

  void search() {
    SearchableInfo info =
        activity
            .getSystemService(SearchManager.class)
            .getSearchableInfo(activity.getComponentName());
    Expect.that(info != null && info.getHintId() == R.string.hint, "searchable.xml is read");
  }

  private static NotificationChannel channel(String name, int importance) {
    return new NotificationChannel("news", name, importance);
  }
}
