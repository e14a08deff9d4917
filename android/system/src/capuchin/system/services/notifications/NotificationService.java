package capuchin.system.services.notifications;

import android.Manifest;
import android.app.INotificationManager;
import android.app.ITransientNotification;
import android.app.ITransientNotificationCallback;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationChannelGroup;
import android.app.NotificationManager;
import android.content.AttributionSource;
import android.content.pm.ParceledListSlice;
import android.os.IBinder;
import android.os.UserHandle;
import android.service.notification.StatusBarNotification;
import capuchin.jvm.VirtualClock;
import capuchin.system.binder.Refusal;
import capuchin.system.components.Core;
import capuchin.system.packages.Permissions;
import capuchin.system.process.Identity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the app's notifications. Do Not Disturb is off. */
public final class NotificationService extends INotificationManager.Default {
  private static final int MAX_ACTIVE = 50;

  private record Key(String tag, int id) {}

  private final Permissions permissions;
  private final Toasts toasts;
  private final Channels channels;
  private final Map<Key, StatusBarNotification> active = new LinkedHashMap<>();

  public NotificationService(Core core, Toasts toasts) {
    this.toasts = toasts;
    permissions = core.permissions();
    channels = new Channels(core.components().app().targetSdk());
  }

  @Override
  public boolean enqueueTextToast(
      String caller,
      IBinder token,
      CharSequence text,
      int length,
      boolean isUiContext,
      int display,
      ITransientNotificationCallback listener) {
    return toasts.addText(token, text, length, listener);
  }

  @Override
  public boolean enqueueToast(
      String caller,
      IBinder token,
      ITransientNotification toast,
      int length,
      boolean isUiContext,
      int display) {
    return toasts.addCustom(token, toast, length);
  }

  @Override
  public void cancelToast(String caller, IBinder token) {
    toasts.cancel(token);
  }

  /** Without the permission or a channel, Android drops the notification and throws nothing. */
  @Override
  public void enqueueNotificationWithTag(
      String owner, String caller, String tag, int id, Notification notification, int user) {
    Key key = new Key(tag, id);
    if (areNotificationsEnabled(owner)
        && hasOpenChannel(notification)
        && (active.size() < MAX_ACTIVE || active.containsKey(key))) {
      active.put(
          key,
          new StatusBarNotification(
              owner,
              caller,
              id,
              tag,
              Identity.UID,
              Identity.PID,
              notification.clone(),
              UserHandle.SYSTEM,
              null,
              VirtualClock.wallMillis()));
    }
  }

  @Override
  public void cancelNotificationWithTag(String owner, String caller, String tag, int id, int user) {
    active.remove(new Key(tag, id));
  }

  @Override
  public void cancelAllNotifications(String owner, int user) {
    active.clear();
  }

  @Override
  public ParceledListSlice<StatusBarNotification> getAppActiveNotifications(
      String caller, int user) {
    return new ParceledListSlice<>(shown().stream().map(StatusBarNotification::clone).toList());
  }

  List<StatusBarNotification> shown() {
    active.values().removeIf(this::isGone);
    return List.copyOf(active.values());
  }

  @Override
  public boolean areNotificationsEnabled(String caller) {
    return permissions.holds(Manifest.permission.POST_NOTIFICATIONS);
  }

  @Override
  public int getPackageImportance(String caller) {
    return areNotificationsEnabled(caller)
        ? NotificationManager.IMPORTANCE_DEFAULT
        : NotificationManager.IMPORTANCE_NONE;
  }

  @Override
  public boolean canUseFullScreenIntent(AttributionSource caller) {
    return permissions.holds(Manifest.permission.USE_FULL_SCREEN_INTENT);
  }

  @Override
  @SuppressWarnings("rawtypes") // The interface's.
  public void createNotificationChannels(String caller, ParceledListSlice created) {
    for (Object channel : created.getList()) {
      channels.create((NotificationChannel) channel);
    }
  }

  @Override
  public NotificationChannel getNotificationChannel(
      String caller, int user, String owner, String id) {
    return channels.find(id);
  }

  @Override
  public NotificationChannel getConversationNotificationChannel(
      String caller, int user, String owner, String id, boolean orParent, String conversation) {
    return channels.find(id);
  }

  @Override
  public ParceledListSlice<NotificationChannel> getNotificationChannels(
      String caller, String owner, int user) {
    return new ParceledListSlice<>(channels.all());
  }

  @Override
  public void deleteNotificationChannel(String caller, String id) {
    channels.delete(id);
    active.values().removeIf(this::isGone);
  }

  @Override
  @SuppressWarnings("rawtypes") // The interface's.
  public void createNotificationChannelGroups(String caller, ParceledListSlice created) {
    for (Object group : created.getList()) {
      channels.createGroup((NotificationChannelGroup) group);
    }
  }

  @Override
  public NotificationChannelGroup getNotificationChannelGroup(String caller, String id) {
    return channels.findGroup(id);
  }

  @Override
  public ParceledListSlice<NotificationChannelGroup> getNotificationChannelGroups(String caller) {
    return new ParceledListSlice<>(channels.allGroups());
  }

  @Override
  public void deleteNotificationChannelGroup(String caller, String id) {
    channels.deleteGroup(id);
    active.values().removeIf(this::isGone);
  }

  @Override
  public NotificationManager.Policy getNotificationPolicy(String caller) {
    return getConsolidatedNotificationPolicy();
  }

  @Override
  public NotificationManager.Policy getConsolidatedNotificationPolicy() {
    return new NotificationManager.Policy(
        NotificationManager.Policy.PRIORITY_CATEGORY_ALARMS,
        NotificationManager.Policy.PRIORITY_SENDERS_STARRED,
        NotificationManager.Policy.PRIORITY_SENDERS_STARRED);
  }

  @Override
  public void setInterruptionFilter(String caller, int filter, boolean fromUser) {
    throw Refusal.of(new SecurityException("Notification policy access denied"));
  }

  private boolean hasOpenChannel(Notification notification) {
    NotificationChannel channel = channels.find(notification.getChannelId());
    return channel != null && channel.getImportance() != NotificationManager.IMPORTANCE_NONE;
  }

  private boolean isGone(StatusBarNotification posted) {
    long timeout = posted.getNotification().getTimeoutAfter();
    return !hasOpenChannel(posted.getNotification())
        || timeout > 0 && VirtualClock.wallMillis() - posted.getPostTime() >= timeout;
  }
}
