package capuchin.system.services.media;

import android.app.PendingIntent;
import android.content.pm.ParceledListSlice;
import android.media.MediaMetadata;
import android.media.session.ISession;
import android.media.session.ISessionCallback;
import android.media.session.ISessionController;
import android.media.session.ISessionControllerCallback;
import android.media.session.MediaSession;
import android.media.session.ParcelableListBinder;
import android.media.session.PlaybackState;
import android.os.Bundle;
import android.os.IBinder;
import android.os.RemoteException;
import capuchin.system.binder.Binders;
import capuchin.system.services.Callbacks;
import java.util.ArrayList;
import java.util.List;

/** What a media session has published, which it passes on to its controllers. */
final class Session extends ISession.Default {
  private interface News {
    void tell(ISessionControllerCallback listener) throws RemoteException;
  }

  final List<ISessionControllerCallback> listeners = new ArrayList<>();
  final String app;
  final String tag;
  final Bundle info;
  List<MediaSession.QueueItem> queue;
  MediaMetadata metadata;
  PlaybackState state;
  CharSequence queueTitle;
  Bundle extras;
  PendingIntent launch;
  int ratingType;
  long flags;

  private final Callbacks callbacks;
  private final ISessionController controller;

  Session(Callbacks callbacks, String app, String tag, Bundle info, ISessionCallback owner) {
    this.callbacks = callbacks;
    this.app = app;
    this.tag = tag;
    this.info = info;
    controller =
        Binders.publish(ISessionController.class, new SessionController(this, callbacks, owner));
  }

  @Override
  public ISessionController getController() {
    return controller;
  }

  @Override
  public void setMetadata(MediaMetadata value, long duration, String description) {
    metadata = value;
    announce(listener -> listener.onMetadataChanged(value));
  }

  @Override
  public void setPlaybackState(PlaybackState value) {
    state = value;
    announce(listener -> listener.onPlaybackStateChanged(value));
  }

  @Override
  public void setQueueTitle(CharSequence value) {
    queueTitle = value;
    announce(listener -> listener.onQueueTitleChanged(value));
  }

  @Override
  public void setExtras(Bundle value) {
    extras = value;
    announce(listener -> listener.onExtrasChanged(value));
  }

  @Override
  public void setLaunchPendingIntent(PendingIntent value) {
    launch = value;
  }

  @Override
  public void setRatingType(int value) {
    ratingType = value;
  }

  @Override
  public void setFlags(int value) {
    flags = value;
  }

  @Override
  public void resetQueue() {
    setQueue(null);
  }

  @Override
  public IBinder getBinderForSetQueue() {
    return new ParcelableListBinder<>(MediaSession.QueueItem.class, this::setQueue);
  }

  @Override
  public void sendEvent(String event, Bundle details) {
    announce(listener -> listener.onEvent(event, details));
  }

  @Override
  public void destroySession() {
    announce(ISessionControllerCallback::onSessionDestroyed);
    listeners.clear();
  }

  private void setQueue(List<MediaSession.QueueItem> items) {
    queue = items;
    announce(
        listener -> listener.onQueueChanged(items == null ? null : new ParceledListSlice<>(items)));
  }

  private void announce(News news) {
    listeners.forEach(listener -> callbacks.post(() -> news.tell(listener)));
  }
}
