package capuchin.system.services.notifications;

import android.app.NotificationManager;
import android.content.ComponentName;
import android.os.Build;
import android.os.IBinder;
import android.os.RemoteException;
import android.service.notification.INotificationListener;
import android.service.notification.NotificationListenerService.Ranking;
import android.service.notification.NotificationRankingUpdate;
import android.service.notification.StatusBarNotification;
import capuchin.hidden.Reflect;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Refusal;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;
import capuchin.system.services.Callbacks;
import capuchin.system.services.GrantedServices;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The app's notification listeners. No other app posts any, so they hear only of its own. */
final class Listeners {
  private final Callbacks callbacks;
  private final Channels channels;
  private final Supplier<List<StatusBarNotification>> shown;
  private final List<INotificationListener> connected = new ArrayList<>();

  Listeners(
      CoreServices core,
      Callbacks callbacks,
      Channels channels,
      Supplier<List<StatusBarNotification>> shown) {
    this.callbacks = callbacks;
    this.channels = channels;
    this.shown = shown;
    callbacks.onProcessDeath(connected::clear);
    new GrantedServices(core, callbacks, Access.NOTIFICATION_LISTENER, this::connect).start();
  }

  void enforceConnected(INotificationListener listener) {
    if (!connected.contains(listener)) {
      throw Refusal.of(new SecurityException("Disallowed call from unknown notification listener"));
    }
  }

  void posted(StatusBarNotification notification) {
    for (INotificationListener listener : connected) {
      callbacks.post(
          () ->
              onNotificationPosted(
                  listener, holder(notification), notification.clone(), ranking()));
    }
  }

  void removed(StatusBarNotification notification, int reason) {
    for (INotificationListener listener : connected) {
      callbacks.post(
          () ->
              onNotificationRemoved(
                  listener, holder(notification), notification.clone(), ranking(), reason));
    }
  }

  private void connect(ComponentName name, IBinder binder) throws RemoteException {
    if (binder instanceof INotificationListener listener) {
      connected.add(listener);
      onListenerConnected(listener, ranking());
    }
  }

  private NotificationRankingUpdate ranking() {
    List<Ranking> all = new ArrayList<>();
    for (StatusBarNotification notification : shown.get()) {
      Ranking ranking = new Ranking();
      Reflect.set(ranking, "mKey", notification.getKey());
      Reflect.set(ranking, "mRank", all.size());
      Reflect.set(ranking, "mImportance", NotificationManager.IMPORTANCE_DEFAULT);
      Reflect.set(ranking, "mMatchesInterruptionFilter", true);
      Reflect.set(
          ranking, "mChannel", channels.find(notification.getNotification().getChannelId()));
      all.add(ranking);
    }
    return new NotificationRankingUpdate(all.toArray(Ranking[]::new));
  }

  /** Before Android 17, a listener fetches each notification from such an object. */
  private static Object holder(StatusBarNotification notification) {
    if (Build.VERSION.SDK_INT >= 37) {
      return null;
    }
    Class<?> api = Reflect.type("android.service.notification.IStatusBarNotificationHolder");
    return Proxy.newProxyInstance(
        api.getClassLoader(), new Class<?>[] {api}, (self, get, none) -> notification.clone());
  }

  @ByName
  private static native void onListenerConnected(
      INotificationListener receiver, NotificationRankingUpdate update) throws RemoteException;

  @ByName
  private static native void onNotificationPosted(
      INotificationListener receiver,
      @ByName.Optional Object notificationHolder,
      @ByName.Optional StatusBarNotification sbn,
      NotificationRankingUpdate update)
      throws RemoteException;

  @ByName
  private static native void onNotificationRemoved(
      INotificationListener receiver,
      @ByName.Optional Object notificationHolder,
      @ByName.Optional StatusBarNotification sbn,
      NotificationRankingUpdate update,
      int reason)
      throws RemoteException;
}
