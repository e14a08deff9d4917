package capuchin.runtime.shadows.media;

import android.media.MediaDataSource;
import android.media.MediaPlayer;
import android.media.PlaybackParams;
import android.media.SyncParams;
import android.os.IBinder;
import android.os.Parcel;
import android.view.Surface;
import capuchin.hidden.Reflect;
import capuchin.runtime.media.MediaFile;
import capuchin.runtime.media.Playback;
import capuchin.runtime.media.Sources;
import capuchin.system.binder.Refusal;
import java.io.FileDescriptor;
import java.io.IOException;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Hands the native methods of MediaPlayer to a {@link Playback}. */
@Implements(MediaPlayer.class)
public final class ShadowMediaPlayer {
  @RealObject private MediaPlayer player;
  private Playback playback;
  private int session;

  @Implementation(methodName = "native_setup")
  public void setUp(Object self, Parcel attribution, int wantedSession) {
    playback = new Playback(player);
    session = AudioSessions.orNew(wantedSession);
    Reflect.set(player, "mNativeContext", 1L);
  }

  @Implementation(methodName = "_setDataSource")
  public void setFile(FileDescriptor file, long offset, long length) throws IOException {
    playback.requireAlive();
    if (file == null) {
      throw Refusal.of(new IllegalArgumentException());
    }
    if (MediaFile.available(file, offset, length) == 0) {
      throw Refusal.of(new IOException("setDataSourceFD failed.: status=0x80000000"));
    }
    playback.setSource(MediaFile.read(file, offset, length).orElse(null));
  }

  @Implementation(methodName = "_setDataSource")
  public void setCallback(MediaDataSource source) {
    if (source == null) {
      throw Refusal.of(new IllegalArgumentException());
    }
    playback.setSource(MediaFile.read(source).orElse(null));
  }

  @Implementation
  public void nativeSetDataSource(IBinder http, String address, String[] keys, String[] values)
      throws IOException {
    playback.requireAlive();
    try {
      playback.setSource(Sources.open(address).orElse(null));
    } catch (IOException e) {
      throw Refusal.of(new IOException("setDataSource failed.: status=0x80000000"));
    }
  }

  @Implementation(methodName = "_setVideoSurface")
  public void setSurface(Surface surface) {
    playback.requireAlive();
    if (surface != null && !surface.isValid()) {
      throw Refusal.of(new IllegalArgumentException("The surface has been released"));
    }
  }

  @Implementation(methodName = "_prepare")
  public int prepare(Parcel id) throws IOException {
    playback.prepare();
    return 0;
  }

  @Implementation(methodName = "_prepareAsync")
  public int prepareAsync(Parcel id) {
    playback.prepareAsync();
    return 0;
  }

  @Implementation(methodName = "_start")
  public void start() {
    playback.start();
  }

  @Implementation(methodName = "_pause")
  public void pause() {
    playback.pause();
  }

  @Implementation(methodName = "_stop")
  public void stop() {
    playback.stop();
  }

  @Implementation(methodName = "_seekTo")
  public void seekTo(long millis, int mode) {
    playback.seekTo(millis);
  }

  @Implementation(methodName = "_reset")
  public void reset() {
    playback.reset();
  }

  @Implementation(methodName = "_release")
  public void release() {
    playback.release();
    Reflect.set(player, "mNativeContext", 0L);
  }

  @Implementation
  public boolean isPlaying() {
    return playback.isPlaying();
  }

  @Implementation
  public int getCurrentPosition() {
    // The constructor asks before there is a native player, and expects this.
    if (playback == null) {
      throw new IllegalStateException();
    }
    return playback.position();
  }

  @Implementation
  public int getDuration() {
    return playback.duration();
  }

  @Implementation
  public int getVideoWidth() {
    return playback.prepared() == null ? 0 : playback.prepared().width();
  }

  @Implementation
  public int getVideoHeight() {
    return playback.prepared() == null ? 0 : playback.prepared().height();
  }

  @Implementation
  public void setLooping(boolean looping) {
    playback.setLooping(looping);
  }

  @Implementation
  public boolean isLooping() {
    return playback.isLooping();
  }

  @Implementation
  public void setNextMediaPlayer(MediaPlayer next) {
    if (next == player) {
      throw Refusal.of(new IllegalArgumentException());
    }
    playback.setNext(next);
  }

  @Implementation
  public void setPlaybackParams(PlaybackParams params) {
    playback.setSpeed(params.allowDefaults().getSpeed());
  }

  @Implementation
  public PlaybackParams getPlaybackParams() {
    return new PlaybackParams().allowDefaults().setSpeed(playback.speed());
  }

  @Implementation
  public SyncParams getSyncParams() {
    return new SyncParams().allowDefaults();
  }

  @Implementation(methodName = "_setVolume")
  public void setVolume(float left, float right) {
    playback.requireAlive();
  }

  @Implementation(methodName = "_setAudioStreamType")
  public void setStreamType(int type) {
    playback.requireAlive();
  }

  @Implementation(methodName = "native_setAudioSessionId")
  public void setSession(int id) {
    playback.requireAlive();
    session = id;
  }

  @Implementation
  public int getAudioSessionId() {
    playback.requireAlive();
    return session;
  }

  /** Tracks are not read, so none is listed. */
  @Implementation
  public MediaPlayer.TrackInfo[] getInbandTrackInfo() {
    playback.requireAlive();
    return new MediaPlayer.TrackInfo[0];
  }

  /** It would start a thread for subtitles, which no file has here. */
  @Implementation
  public static void scanInternalSubtitleTracks() {}
}
