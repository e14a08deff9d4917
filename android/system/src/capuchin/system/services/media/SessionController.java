package capuchin.system.services.media;

import android.app.PendingIntent;
import android.content.Intent;
import android.content.pm.ParceledListSlice;
import android.media.AudioAttributes;
import android.media.MediaMetadata;
import android.media.Rating;
import android.media.VolumeProvider;
import android.media.session.ISessionCallback;
import android.media.session.ISessionController;
import android.media.session.ISessionControllerCallback;
import android.media.session.MediaController;
import android.media.session.MediaSession;
import android.media.session.PlaybackState;
import android.net.Uri;
import android.os.Bundle;
import android.os.ResultReceiver;
import android.view.KeyEvent;
import capuchin.system.process.AppIdentity;
import capuchin.system.services.Callbacks;

/** Reads a media session, and passes commands on to its owner. */
final class SessionController extends ISessionController.Default {
  private final Session session;
  private final Callbacks callbacks;
  private final ISessionCallback owner;

  SessionController(Session session, Callbacks callbacks, ISessionCallback owner) {
    this.session = session;
    this.callbacks = callbacks;
    this.owner = owner;
  }

  @Override
  public void registerCallback(String app, ISessionControllerCallback listener) {
    session.listeners.add(listener);
  }

  @Override
  public void unregisterCallback(ISessionControllerCallback listener) {
    session.listeners.remove(listener);
  }

  @Override
  public String getPackageName() {
    return session.app;
  }

  @Override
  public String getTag() {
    return session.tag;
  }

  @Override
  public Bundle getSessionInfo() {
    return session.info;
  }

  @Override
  public MediaMetadata getMetadata() {
    return session.metadata;
  }

  @Override
  public PlaybackState getPlaybackState() {
    return session.state;
  }

  @Override
  public CharSequence getQueueTitle() {
    return session.queueTitle;
  }

  @Override
  public Bundle getExtras() {
    return session.extras;
  }

  @Override
  public PendingIntent getLaunchPendingIntent() {
    return session.launch;
  }

  @Override
  public int getRatingType() {
    return session.ratingType;
  }

  @Override
  public long getFlags() {
    return session.flags;
  }

  @Override
  public ParceledListSlice<MediaSession.QueueItem> getQueue() {
    return session.queue == null ? null : new ParceledListSlice<>(session.queue);
  }

  @Override
  public MediaController.PlaybackInfo getVolumeAttributes() {
    AudioAttributes music =
        new AudioAttributes.Builder().setUsage(AudioAttributes.USAGE_MEDIA).build();
    return new MediaController.PlaybackInfo(
        MediaController.PlaybackInfo.PLAYBACK_TYPE_LOCAL,
        VolumeProvider.VOLUME_CONTROL_ABSOLUTE,
        15,
        5,
        music,
        null);
  }

  @Override
  public boolean sendMediaButton(String app, KeyEvent key) {
    Intent button = new Intent(Intent.ACTION_MEDIA_BUTTON).putExtra(Intent.EXTRA_KEY_EVENT, key);
    callbacks.post(
        () -> owner.onMediaButtonFromController(app, AppIdentity.PID, AppIdentity.UID, button));
    return true;
  }

  @Override
  public void prepare(String app) {
    callbacks.post(() -> owner.onPrepare(app, AppIdentity.PID, AppIdentity.UID));
  }

  @Override
  public void prepareFromMediaId(String app, String id, Bundle extras) {
    callbacks.post(
        () -> owner.onPrepareFromMediaId(app, AppIdentity.PID, AppIdentity.UID, id, extras));
  }

  @Override
  public void prepareFromSearch(String app, String query, Bundle extras) {
    callbacks.post(
        () -> owner.onPrepareFromSearch(app, AppIdentity.PID, AppIdentity.UID, query, extras));
  }

  @Override
  public void prepareFromUri(String app, Uri uri, Bundle extras) {
    callbacks.post(
        () -> owner.onPrepareFromUri(app, AppIdentity.PID, AppIdentity.UID, uri, extras));
  }

  @Override
  public void play(String app) {
    callbacks.post(() -> owner.onPlay(app, AppIdentity.PID, AppIdentity.UID));
  }

  @Override
  public void playFromMediaId(String app, String id, Bundle extras) {
    callbacks.post(
        () -> owner.onPlayFromMediaId(app, AppIdentity.PID, AppIdentity.UID, id, extras));
  }

  @Override
  public void playFromSearch(String app, String query, Bundle extras) {
    callbacks.post(
        () -> owner.onPlayFromSearch(app, AppIdentity.PID, AppIdentity.UID, query, extras));
  }

  @Override
  public void playFromUri(String app, Uri uri, Bundle extras) {
    callbacks.post(() -> owner.onPlayFromUri(app, AppIdentity.PID, AppIdentity.UID, uri, extras));
  }

  @Override
  public void pause(String app) {
    callbacks.post(() -> owner.onPause(app, AppIdentity.PID, AppIdentity.UID));
  }

  @Override
  public void stop(String app) {
    callbacks.post(() -> owner.onStop(app, AppIdentity.PID, AppIdentity.UID));
  }

  @Override
  public void next(String app) {
    callbacks.post(() -> owner.onNext(app, AppIdentity.PID, AppIdentity.UID));
  }

  @Override
  public void previous(String app) {
    callbacks.post(() -> owner.onPrevious(app, AppIdentity.PID, AppIdentity.UID));
  }

  @Override
  public void fastForward(String app) {
    callbacks.post(() -> owner.onFastForward(app, AppIdentity.PID, AppIdentity.UID));
  }

  @Override
  public void rewind(String app) {
    callbacks.post(() -> owner.onRewind(app, AppIdentity.PID, AppIdentity.UID));
  }

  @Override
  public void seekTo(String app, long millis) {
    callbacks.post(() -> owner.onSeekTo(app, AppIdentity.PID, AppIdentity.UID, millis));
  }

  @Override
  public void rate(String app, Rating rating) {
    callbacks.post(() -> owner.onRate(app, AppIdentity.PID, AppIdentity.UID, rating));
  }

  @Override
  public void setPlaybackSpeed(String app, float speed) {
    callbacks.post(() -> owner.onSetPlaybackSpeed(app, AppIdentity.PID, AppIdentity.UID, speed));
  }

  @Override
  public void skipToQueueItem(String app, long id) {
    callbacks.post(() -> owner.onSkipToTrack(app, AppIdentity.PID, AppIdentity.UID, id));
  }

  @Override
  public void sendCustomAction(String app, String action, Bundle extras) {
    callbacks.post(
        () -> owner.onCustomAction(app, AppIdentity.PID, AppIdentity.UID, action, extras));
  }

  @Override
  public void sendCommand(String app, String command, Bundle extras, ResultReceiver reply) {
    callbacks.post(
        () -> owner.onCommand(app, AppIdentity.PID, AppIdentity.UID, command, extras, reply));
  }
}
