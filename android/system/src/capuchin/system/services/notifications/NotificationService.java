package capuchin.system.services.notifications;

import android.Manifest;
import android.app.AutomaticZenRule;
import android.app.INotificationManager;
import android.app.ITransientNotification;
import android.app.ITransientNotificationCallback;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationChannelGroup;
import android.app.NotificationManager;
import android.content.AttributionSource;
import android.content.ComponentName;
import android.content.pm.ParceledListSlice;
import android.os.IBinder;
import android.os.UserHandle;
import android.service.notification.INotificationListener;
import android.service.notification.NotificationListenerService;
import android.service.notification.StatusBarNotification;
import capuchin.hidden.Reflect;
import capuchin.jvm.VirtualClock;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Parcels;
import capuchin.system.binder.Refusal;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;
import capuchin.system.packages.Permissions;
import capuchin.system.process.AppIdentity;
import capuchin.system.services.Callbacks;
import capuchin.system.services.media.Ringer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Keeps the app's notifications, and its rules for Do Not Disturb, which never come into force. */
public final class NotificationService extends INotificationManager.Default {
  private static final int MAX_ACTIVE = 50;

  private record Key(String tag, int id) {}

  private final Permissions permissions;
  private final Toasts toasts;
  private final Channels channels;
  private final Map<Key, StatusBarNotification> active = new LinkedHashMap<>();
  private final Map<String, AutomaticZenRule> rules = new LinkedHashMap<>();
  private final Ringer ringer;
  private final Listeners listeners;
  private NotificationManager.Policy policy;
  private int rulesAdded;

  public NotificationService(CoreServices core, Callbacks callbacks, Toasts toasts, Ringer ringer) {
    this.ringer = ringer;
    this.toasts = toasts;
    permissions = core.permissions();
    channels = new Channels(core.components().app().targetSdk());
    listeners = new Listeners(core, callbacks, channels, this::shown);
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
              AppIdentity.UID,
              AppIdentity.PID,
              notification.clone(),
              UserHandle.SYSTEM,
              null,
              VirtualClock.wallMillis()));
      listeners.posted(active.get(key));
    }
  }

  @Override
  public void cancelNotificationWithTag(String owner, String caller, String tag, int id, int user) {
    cancel(
        it -> it.getId() == id && Objects.equals(it.getTag(), tag),
        NotificationListenerService.REASON_APP_CANCEL);
  }

  @Override
  public void cancelAllNotifications(String owner, int user) {
    cancel(it -> true, NotificationListenerService.REASON_APP_CANCEL_ALL);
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

  @ByName(until = 36)
  public boolean areNotificationsEnabled(String pkg) {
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

  /** The manager adds the channels to each group itself. */
  @ByName(since = 36)
  public List<NotificationChannelGroup> getNotificationChannelGroupsWithoutChannels() {
    List<NotificationChannelGroup> groups = new ArrayList<>();
    for (NotificationChannelGroup group : channels.allGroups()) {
      groups.add(group.clone());
      groups.getLast().setChannels(new ArrayList<>());
    }
    return groups;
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
    return policy != null
        ? policy
        : new NotificationManager.Policy(
            NotificationManager.Policy.PRIORITY_CATEGORY_ALARMS,
            NotificationManager.Policy.PRIORITY_SENDERS_STARRED,
            NotificationManager.Policy.PRIORITY_SENDERS_STARRED);
  }

  @Override
  public void setInterruptionFilter(String caller, int filter, boolean fromUser) {
    enforcePolicyAccess();
    int mode = NotificationManager.zenModeFromInterruptionFilter(filter, -1);
    if (mode < 0) {
      throw Refusal.of(new IllegalArgumentException("Invalid filter: " + filter));
    }
    ringer.setZenMode(mode);
  }

  @Override
  public int getZenMode() {
    return ringer.zenMode();
  }

  @Override
  public boolean isNotificationPolicyAccessGranted(String caller) {
    return permissions.special().has(Access.DO_NOT_DISTURB);
  }

  @Override
  public void setNotificationPolicy(
      String caller, NotificationManager.Policy next, boolean fromUser) {
    enforcePolicyAccess();
    policy = next;
  }

  @Override
  public String addAutomaticZenRule(AutomaticZenRule rule, String caller, boolean fromUser) {
    enforcePolicyAccess();
    String id = "rule" + ++rulesAdded;
    rules.put(id, Parcels.copy(rule, AutomaticZenRule.CREATOR));
    return id;
  }

  @Override
  public boolean updateAutomaticZenRule(String id, AutomaticZenRule rule, boolean fromUser) {
    enforcePolicyAccess();
    return rules.replace(id, Parcels.copy(rule, AutomaticZenRule.CREATOR)) != null;
  }

  @Override
  public boolean removeAutomaticZenRule(String id, boolean fromUser) {
    enforcePolicyAccess();
    return rules.remove(id) != null;
  }

  @Override
  public AutomaticZenRule getAutomaticZenRule(String id) {
    return zenRules().get(id);
  }

  @ByName(value = "getAutomaticZenRules", until = 35)
  public Map<String, AutomaticZenRule> zenRules() {
    enforcePolicyAccess();
    Map<String, AutomaticZenRule> copies = new LinkedHashMap<>(rules);
    copies.replaceAll((id, rule) -> Parcels.copy(rule, AutomaticZenRule.CREATOR));
    return copies;
  }

  @ByName(value = "getAutomaticZenRules", since = 36)
  public List<Object> zenRuleList() {
    Class<?> entry = Reflect.type("android.app.AutomaticZenRule$AzrWithId");
    List<Object> all = new ArrayList<>();
    zenRules().forEach((id, rule) -> all.add(Reflect.construct(entry, id, rule)));
    return all;
  }

  @Override
  public boolean isNotificationListenerAccessGranted(ComponentName listener) {
    return permissions.special().services(Access.NOTIFICATION_LISTENER).contains(listener);
  }

  @Override
  public boolean hasEnabledNotificationListener(String caller, int user) {
    return permissions.special().has(Access.NOTIFICATION_LISTENER);
  }

  @Override
  public ParceledListSlice<StatusBarNotification> getActiveNotificationsFromListener(
      INotificationListener listener, String[] keys, int trim) {
    listeners.enforceConnected(listener);
    return new ParceledListSlice<>(
        shown().stream()
            .filter(among(keys))
            .map(StatusBarNotification::clone)
            .collect(Collectors.toList()));
  }

  @Override
  public void cancelNotificationsFromListener(INotificationListener listener, String[] keys) {
    listeners.enforceConnected(listener);
    cancel(
        among(keys).and(StatusBarNotification::isClearable),
        NotificationListenerService.REASON_LISTENER_CANCEL);
  }

  @Override
  public int getInterruptionFilterFromListener(INotificationListener listener) {
    return NotificationManager.zenModeToInterruptionFilter(getZenMode());
  }

  @Override
  public void requestInterruptionFilterFromListener(INotificationListener listener, int filter) {
    setInterruptionFilter(null, filter, false);
  }

  /** Null stands for all. */
  private static Predicate<StatusBarNotification> among(String[] keys) {
    return it -> keys == null || Arrays.asList(keys).contains(it.getKey());
  }

  private void cancel(Predicate<StatusBarNotification> which, int reason) {
    List<StatusBarNotification> gone = active.values().stream().filter(which).toList();
    active.values().removeAll(gone);
    gone.forEach(notification -> listeners.removed(notification, reason));
  }

  private void enforcePolicyAccess() {
    permissions.special().enforce(Access.DO_NOT_DISTURB, "Notification policy access denied");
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
