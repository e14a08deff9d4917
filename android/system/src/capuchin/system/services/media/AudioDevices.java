package capuchin.system.services.media;

import android.media.AudioDeviceAttributes;
import android.media.AudioDevicePort;
import android.media.AudioFormat;
import android.media.AudioGain;
import android.media.AudioPort;
import android.media.AudioSystem;
import android.os.Build;
import capuchin.hidden.Reflect;
import java.util.List;

/** The phone's earpiece, speaker and microphone. */
public final class AudioDevices {
  static final int EARPIECE = 1;
  static final int SPEAKER = 2;
  private static final int MICROPHONE = 3;

  private AudioDevices() {}

  public static List<AudioPort> ports() {
    return List.of(
        port(EARPIECE, AudioSystem.DEVICE_OUT_EARPIECE),
        port(SPEAKER, AudioSystem.DEVICE_OUT_SPEAKER),
        port(MICROPHONE, AudioSystem.DEVICE_IN_BUILTIN_MIC));
  }

  /** Of the earpiece or the speaker. */
  static AudioDeviceAttributes attributesOf(int id) {
    return new AudioDeviceAttributes(
        id == SPEAKER ? AudioSystem.DEVICE_OUT_SPEAKER : AudioSystem.DEVICE_OUT_EARPIECE, "");
  }

  private static AudioPort port(int id, int type) {
    int[] none = {};
    return Reflect.construct(
        AudioDevicePort.class,
        Reflect.construct(Reflect.type("android.media.AudioHandle"), id),
        Build.MODEL,
        new int[] {48_000},
        none,
        new int[] {1},
        new int[] {AudioFormat.ENCODING_PCM_16BIT},
        new AudioGain[0],
        type,
        "",
        none,
        none);
  }
}
