package capuchin.system.services.media;

import android.Manifest;
import android.media.AudioDeviceAttributes;
import android.media.AudioManager;
import android.media.AudioRoutesInfo;
import android.media.AudioSystem;
import android.media.IAudioFocusDispatcher;
import android.media.IAudioRoutesObserver;
import android.media.IAudioService;
import android.media.PlayerBase;
import android.os.IBinder;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Refusal;
import capuchin.system.components.CoreServices;
import capuchin.system.services.Callbacks;
import java.util.Arrays;
import java.util.List;

/** Volumes, the ringer and the audio focus of a phone with only its own speaker. */
public final class AudioService extends IAudioService.Default {
  /** By stream type. */
  private static final int[] MAX_VOLUMES = {5, 7, 7, 15, 7, 7, 15, 7, 15, 15, 15, 15};

  private final CoreServices core;
  private final AudioFocus focus;
  private final Ringer ringer;
  private int communicationDevice = AudioDevices.EARPIECE;
  private final int[] volumes = Arrays.stream(MAX_VOLUMES).map(max -> max * 2 / 3).toArray();
  private final boolean[] muted = new boolean[MAX_VOLUMES.length];
  private int mode = AudioManager.MODE_NORMAL;
  private boolean speakerphoneOn;
  private boolean microphoneMuted;
  private int lastPlayer;

  public AudioService(CoreServices core, Callbacks callbacks, Ringer ringer) {
    this.ringer = ringer;
    this.core = core;
    focus = new AudioFocus(callbacks);
  }

  @Override
  public int getStreamMaxVolume(int stream) {
    return MAX_VOLUMES[checked(stream)];
  }

  @Override
  public int getStreamMinVolume(int stream) {
    return switch (checked(stream)) {
      case AudioManager.STREAM_VOICE_CALL,
          AudioManager.STREAM_ALARM,
          AudioManager.STREAM_ACCESSIBILITY ->
          1;
      default -> 0;
    };
  }

  @Override
  public int getStreamVolume(int stream) {
    return isStreamMute(checked(stream)) ? 0 : volumes[stream];
  }

  @Override
  public boolean isStreamMute(int stream) {
    return stream != AudioManager.USE_DEFAULT_STREAM_TYPE && muted[checked(stream)];
  }

  @Override
  public void setStreamVolumeWithAttribution(
      int stream, int volume, int flags, String caller, String tag) {
    if (checked(stream) == AudioManager.STREAM_RING) {
      ringer.set(volume == 0 ? AudioManager.RINGER_MODE_VIBRATE : AudioManager.RINGER_MODE_NORMAL);
    }
    setVolume(stream, volume);
  }

  @Override
  public void adjustStreamVolumeWithAttribution(
      int stream, int direction, int flags, String caller, String tag) {
    int volume = volumes[checked(stream)];
    switch (direction) {
      case AudioManager.ADJUST_RAISE, AudioManager.ADJUST_LOWER ->
          setVolume(stream, volume + direction);
      case AudioManager.ADJUST_MUTE -> muted[stream] = true;
      case AudioManager.ADJUST_UNMUTE -> muted[stream] = false;
      case AudioManager.ADJUST_TOGGLE_MUTE -> muted[stream] = !muted[stream];
      default -> {}
    }
  }

  @Override
  public int getRingerModeExternal() {
    return ringer.mode();
  }

  @Override
  public int getRingerModeInternal() {
    return ringer.mode();
  }

  @Override
  public boolean isValidRingerMode(int wanted) {
    return wanted >= AudioManager.RINGER_MODE_SILENT && wanted <= AudioManager.RINGER_MODE_NORMAL;
  }

  @Override
  public void setRingerModeExternal(int wanted, String caller) {
    ringer.set(wanted);
  }

  @Override
  public int getMode() {
    return mode;
  }

  @Override
  public void setMode(int wanted, IBinder token, String caller) {
    if (maySetUp() && wanted != AudioManager.MODE_CURRENT) {
      mode = wanted;
    }
  }

  @Override
  public boolean isSpeakerphoneOn() {
    return speakerphoneOn;
  }

  @ByName
  public void setSpeakerphoneOn(boolean on) {
    speakerphoneOn = on && maySetUp();
  }

  @Override
  public boolean isMicrophoneMuted() {
    return microphoneMuted;
  }

  @Override
  public void setMicrophoneMute(boolean on, String caller, int user, String tag) {
    microphoneMuted = on && maySetUp();
  }

  /** The kind of gain has one name in Android 15, and another since. */
  @ByName
  public int requestAudioFocus(
      String clientId,
      IAudioFocusDispatcher fd,
      @ByName.Optional int durationHint,
      @ByName.Optional int focusReqType) {
    focus.request(clientId, fd, Math.max(durationHint, focusReqType));
    return AudioManager.AUDIOFOCUS_REQUEST_GRANTED;
  }

  @ByName
  public int abandonAudioFocus(String clientId) {
    focus.abandon(clientId);
    return AudioManager.AUDIOFOCUS_REQUEST_GRANTED;
  }

  @Override
  public int trackPlayer(PlayerBase.PlayerIdCard player) {
    return ++lastPlayer;
  }

  @Override
  public AudioRoutesInfo startWatchingRoutes(IAudioRoutesObserver observer) {
    return new AudioRoutesInfo();
  }

  @Override
  public int getDeviceMaskForStream(int stream) {
    return AudioSystem.DEVICE_OUT_SPEAKER;
  }

  @ByName(until = 36)
  public int[] getAvailableCommunicationDeviceIds() {
    return new int[] {AudioDevices.EARPIECE, AudioDevices.SPEAKER};
  }

  @ByName(value = "getCommunicationDevice", until = 36)
  public int communicationPort() {
    return communicationDevice;
  }

  /** Zero clears the choice. */
  @ByName(until = 36)
  public boolean setCommunicationDevice(int portId) {
    communicationDevice = portId == 0 ? AudioDevices.EARPIECE : portId;
    return true;
  }

  @ByName(since = 37)
  public List<AudioDeviceAttributes> getAvailableCommunicationDevices() {
    return Arrays.stream(getAvailableCommunicationDeviceIds())
        .mapToObj(AudioDevices::attributesOf)
        .toList();
  }

  @ByName(value = "getCommunicationDevice", since = 37)
  public AudioDeviceAttributes communicationAttributes() {
    return AudioDevices.attributesOf(communicationDevice);
  }

  @ByName(since = 37)
  public boolean setCommunicationDevice(AudioDeviceAttributes device) {
    boolean isSpeaker = AudioDevices.attributesOf(AudioDevices.SPEAKER).equalTypeAddress(device);
    return setCommunicationDevice(isSpeaker ? AudioDevices.SPEAKER : AudioDevices.EARPIECE);
  }

  private void setVolume(int stream, int volume) {
    volumes[stream] = Math.clamp(volume, getStreamMinVolume(stream), MAX_VOLUMES[stream]);
    muted[stream] = false;
  }

  /** Without the permission, Android ignores the call. */
  private boolean maySetUp() {
    return core.permissions().holds(Manifest.permission.MODIFY_AUDIO_SETTINGS);
  }

  private static int checked(int stream) {
    if (stream < 0 || stream >= MAX_VOLUMES.length) {
      throw Refusal.of(new IllegalArgumentException("Bad stream type " + stream));
    }
    return stream;
  }
}
