package capuchin.system.services.notifications;

import android.app.NotificationManager;
import android.content.ComponentName;
import android.os.IBinder;
import android.os.RemoteException;
import android.service.notification.INotificationListener;
import android.service.notification.IStatusBarNotificationHolder;
import android.service.notification.NotificationListenerService.Ranking;
import android.service.notification.NotificationRankingUpdate;
import android.service.notification.StatusBarNotification;
import capuchin.hidden.Reflect;
import capuchin.system.binder.Refusal;
import capuchin.system.components.Core;
import capuchin.system.packages.Access;
import capuchin.system.services.Callbacks;
import capuchin.system.services.GrantedServices;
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
      Core core,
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
      callbacks.post(() -> listener.onNotificationPosted(holder(notification), ranking()));
    }
  }

  void removed(StatusBarNotification notification, int reason) {
    for (INotificationListener listener : connected) {
      callbacks.post(
          () -> listener.onNotificationRemoved(holder(notification), ranking(), null, reason));
    }
  }

  private void connect(ComponentName name, IBinder binder) throws RemoteException {
    if (binder instanceof INotificationListener listener) {
      connected.add(listener);
      listener.onListenerConnected(ranking());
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

  private static IStatusBarNotificationHolder holder(StatusBarNotification notification) {
    return new IStatusBarNotificationHolder.Default() {
      @Override
      public StatusBarNotification get() {
        return notification.clone();
      }
    };
  }
}
