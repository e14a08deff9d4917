package capuchin.runtime.shadows.media;

import android.media.audiofx.AudioEffect;
import android.media.audiofx.BassBoost;
import android.media.audiofx.Equalizer;
import android.media.audiofx.Visualizer;
import android.os.Parcel;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Audio effects keep their settings and change no sound. The equalizer is Android's usual one. */
public final class EffectShadows {
  private EffectShadows() {}

  @Implements(AudioEffect.class)
  public static final class ShadowAudioEffect {
    private static final int[] BAND_CENTRES = {60_000, 230_000, 910_000, 3_600_000, 14_000_000};
    private static final int[] BAND_EDGES = {
      30_000, 120_000, 460_000, 1_800_000, 7_000_000, 20_000_000
    };
    private static final List<String> PRESETS =
        List.of(
            "Normal",
            "Classical",
            "Dance",
            "Flat",
            "Folk",
            "Heavy Metal",
            "Hip Hop",
            "Jazz",
            "Pop",
            "Rock");
    private static final short MAX_LEVEL = 1500;

    private final Map<ByteBuffer, byte[]> settings = new HashMap<>();
    private UUID type;
    private boolean enabled;

    @Implementation(methodName = "native_init")
    public static void initialise() {}

    @Implementation(methodName = "native_finalize")
    public static void finish() {}

    @Implementation(methodName = "native_release")
    public static void release() {}

    @Implementation(methodName = "native_query_effects")
    public static Object[] effects() {
      return types().stream()
          .map(ShadowAudioEffect::describe)
          .toArray(AudioEffect.Descriptor[]::new);
    }

    @Implementation(methodName = "native_setup")
    public int setUp(
        Object self,
        String kind,
        String implementation,
        int priority,
        int session,
        int device,
        String address,
        int[] id,
        Object[] descriptor,
        Parcel attribution,
        boolean probe) {
      type = UUID.fromString(kind);
      if (!types().contains(type)) {
        throw Limits.mark(
            new IllegalArgumentException("Effect type: " + kind + " not supported."),
            LimitKind.AUDIO_EFFECT,
            kind);
      }
      id[0] = 1 + types().indexOf(type);
      descriptor[0] = describe(type);
      return AudioEffect.SUCCESS;
    }

    @Implementation(methodName = "native_setEnabled")
    public int setEnabled(boolean on) {
      enabled = on;
      return AudioEffect.SUCCESS;
    }

    @Implementation(methodName = "native_getEnabled")
    public boolean isEnabled() {
      return enabled;
    }

    @Implementation(methodName = "native_hasControl")
    public static boolean hasControl() {
      return true;
    }

    @Implementation(methodName = "native_setParameter")
    public int set(int keySize, byte[] key, int size, byte[] value) {
      settings.put(ByteBuffer.wrap(key.clone()), value.clone());
      return AudioEffect.SUCCESS;
    }

    /** Returns the size of the value. */
    @Implementation(methodName = "native_getParameter")
    public int get(int keySize, byte[] key, int size, byte[] value) {
      ByteBuffer question = ByteBuffer.wrap(key).order(ByteOrder.nativeOrder());
      ByteBuffer answer = ByteBuffer.wrap(value).order(ByteOrder.nativeOrder());
      byte[] stored = settings.get(question);
      if (stored != null) {
        answer.put(stored, 0, Math.min(size, stored.length));
      } else if (type.equals(AudioEffect.EFFECT_TYPE_EQUALIZER)) {
        try {
          describeEqualizer(question, answer);
        } catch (IndexOutOfBoundsException noSuchBandOrPreset) {
          return AudioEffect.ERROR_BAD_VALUE;
        }
      } else if (question.getInt() == BassBoost.PARAM_STRENGTH_SUPPORTED
          && (type.equals(AudioEffect.EFFECT_TYPE_BASS_BOOST)
              || type.equals(AudioEffect.EFFECT_TYPE_VIRTUALIZER))) {
        answer.put((byte) 1);
      }
      return answer.position() > 0 ? answer.position() : size;
    }

    /** No constant, since AudioEffect calls this class before its own constants are set. */
    private static List<UUID> types() {
      return List.of(
          AudioEffect.EFFECT_TYPE_EQUALIZER,
          AudioEffect.EFFECT_TYPE_BASS_BOOST,
          AudioEffect.EFFECT_TYPE_VIRTUALIZER,
          AudioEffect.EFFECT_TYPE_PRESET_REVERB,
          AudioEffect.EFFECT_TYPE_ENV_REVERB,
          AudioEffect.EFFECT_TYPE_LOUDNESS_ENHANCER);
    }

    private static void describeEqualizer(ByteBuffer question, ByteBuffer answer) {
      int parameter = question.getInt();
      int index = question.hasRemaining() ? question.getInt() : 0;
      switch (parameter) {
        case Equalizer.PARAM_NUM_BANDS -> answer.putShort((short) BAND_CENTRES.length);
        case Equalizer.PARAM_LEVEL_RANGE -> answer.putShort((short) -MAX_LEVEL).putShort(MAX_LEVEL);
        case Equalizer.PARAM_CENTER_FREQ -> answer.putInt(BAND_CENTRES[index]);
        case Equalizer.PARAM_BAND_FREQ_RANGE ->
            answer.putInt(BAND_EDGES[index]).putInt(BAND_EDGES[index + 1]);
        case Equalizer.PARAM_GET_BAND ->
            answer.putShort(
                (short)
                    Arrays.stream(BAND_EDGES, 1, BAND_CENTRES.length)
                        .filter(edge -> edge < index)
                        .count());
        case Equalizer.PARAM_GET_NUM_OF_PRESETS -> answer.putShort((short) PRESETS.size());
        case Equalizer.PARAM_GET_PRESET_NAME ->
            PRESETS.get(index).chars().forEach(letter -> answer.put((byte) letter));
        default -> {}
      }
    }

    private static AudioEffect.Descriptor describe(UUID type) {
      return new AudioEffect.Descriptor(
          type.toString(), type.toString(), AudioEffect.EFFECT_INSERT, "Effect", "Android");
    }
  }

  /** It captures nothing, which its other native methods record as a limit. */
  @Implements(Visualizer.class)
  public static final class ShadowVisualizer {
    @Implementation
    public static int[] getCaptureSizeRange() {
      return new int[] {128, 1024};
    }

    @Implementation
    public static int getMaxCaptureRate() {
      return 20_000;
    }

    @Implementation(methodName = "native_getCaptureSize")
    public static int captureSize() {
      return getCaptureSizeRange()[1];
    }
  }
}
