package capuchin.runtime.media.codec;

import android.media.MediaCodecInfo.CodecCapabilities;
import android.media.MediaCodecInfo.CodecProfileLevel;
import android.media.MediaFormat;
import android.os.Build;
import capuchin.hidden.Reflect;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A codec that every phone has, under the name that Android's own has. */
public record Codec(String name, String type, int level, List<Integer> profiles) {
  public static final List<Codec> ALL =
      List.of(
          audio("mp3.decoder", MediaFormat.MIMETYPE_AUDIO_MPEG),
          audio(
              "aac.decoder",
              MediaFormat.MIMETYPE_AUDIO_AAC,
              CodecProfileLevel.AACObjectLC,
              CodecProfileLevel.AACObjectHE,
              CodecProfileLevel.AACObjectHE_PS,
              CodecProfileLevel.AACObjectLD,
              CodecProfileLevel.AACObjectELD,
              CodecProfileLevel.AACObjectXHE),
          audio("amrnb.decoder", MediaFormat.MIMETYPE_AUDIO_AMR_NB),
          audio("amrwb.decoder", MediaFormat.MIMETYPE_AUDIO_AMR_WB),
          audio("flac.decoder", MediaFormat.MIMETYPE_AUDIO_FLAC),
          audio("vorbis.decoder", MediaFormat.MIMETYPE_AUDIO_VORBIS),
          audio("opus.decoder", MediaFormat.MIMETYPE_AUDIO_OPUS),
          audio("g711.alaw.decoder", MediaFormat.MIMETYPE_AUDIO_G711_ALAW),
          audio("g711.mlaw.decoder", MediaFormat.MIMETYPE_AUDIO_G711_MLAW),
          video(
              "avc.decoder",
              MediaFormat.MIMETYPE_VIDEO_AVC,
              CodecProfileLevel.AVCLevel52,
              CodecProfileLevel.AVCProfileBaseline,
              CodecProfileLevel.AVCProfileConstrainedBaseline,
              CodecProfileLevel.AVCProfileMain,
              CodecProfileLevel.AVCProfileHigh,
              CodecProfileLevel.AVCProfileConstrainedHigh),
          video(
              "hevc.decoder",
              MediaFormat.MIMETYPE_VIDEO_HEVC,
              CodecProfileLevel.HEVCHighTierLevel52,
              CodecProfileLevel.HEVCProfileMain,
              CodecProfileLevel.HEVCProfileMain10),
          video(
              "mpeg4.decoder",
              MediaFormat.MIMETYPE_VIDEO_MPEG4,
              CodecProfileLevel.MPEG4Level6,
              CodecProfileLevel.MPEG4ProfileSimple),
          video(
              "h263.decoder",
              MediaFormat.MIMETYPE_VIDEO_H263,
              CodecProfileLevel.H263Level45,
              CodecProfileLevel.H263ProfileBaseline),
          video(
              "vp8.decoder",
              MediaFormat.MIMETYPE_VIDEO_VP8,
              CodecProfileLevel.VP8Level_Version0,
              CodecProfileLevel.VP8ProfileMain),
          video(
              "vp9.decoder",
              MediaFormat.MIMETYPE_VIDEO_VP9,
              CodecProfileLevel.VP9Level52,
              CodecProfileLevel.VP9Profile0,
              CodecProfileLevel.VP9Profile2),
          video(
              "av1.decoder",
              MediaFormat.MIMETYPE_VIDEO_AV1,
              CodecProfileLevel.AV1Level53,
              CodecProfileLevel.AV1ProfileMain8,
              CodecProfileLevel.AV1ProfileMain10),
          audio(
              "aac.encoder",
              MediaFormat.MIMETYPE_AUDIO_AAC,
              CodecProfileLevel.AACObjectLC,
              CodecProfileLevel.AACObjectHE),
          audio("amrnb.encoder", MediaFormat.MIMETYPE_AUDIO_AMR_NB),
          audio("opus.encoder", MediaFormat.MIMETYPE_AUDIO_OPUS),
          video(
              "avc.encoder",
              MediaFormat.MIMETYPE_VIDEO_AVC,
              CodecProfileLevel.AVCLevel5,
              CodecProfileLevel.AVCProfileBaseline,
              CodecProfileLevel.AVCProfileMain),
          video(
              "vp8.encoder",
              MediaFormat.MIMETYPE_VIDEO_VP8,
              CodecProfileLevel.VP8Level_Version0,
              CodecProfileLevel.VP8ProfileMain));

  private static final Map<String, Object> AUDIO_LIMITS =
      Map.of("max-channel-count", "8", "sample-rate-ranges", "8000-192000");
  private static final Map<String, Object> VIDEO_LIMITS =
      Map.of("size-range", "2x2-4096x4096", "alignment", "2x2", "block-size", "16x16");

  public boolean isEncoder() {
    return name.endsWith(".encoder");
  }

  public boolean isVideo() {
    return type.startsWith("video/");
  }

  public CodecCapabilities capabilities() {
    Map<String, Object> limits = new HashMap<>(isVideo() ? VIDEO_LIMITS : AUDIO_LIMITS);
    int[] colors = {};
    if (isVideo()) {
      colors =
          new int[] {
            CodecCapabilities.COLOR_FormatYUV420Flexible, CodecCapabilities.COLOR_FormatSurface
          };
      limits.put("feature-" + CodecCapabilities.FEATURE_AdaptivePlayback, 0);
    }
    // Android 17 has moved the constructor to a class that the capabilities wrap.
    boolean wraps = Build.VERSION.SDK_INT >= 37;
    Class<?> maker =
        wraps
            ? Reflect.type(CodecCapabilities.class.getName() + "$CodecCapsLegacyImpl")
            : CodecCapabilities.class;
    Object made =
        Reflect.construct(
            maker,
            profiles.stream().map(this::profileLevel).toArray(CodecProfileLevel[]::new),
            colors,
            isEncoder(),
            new HashMap<String, Object>(Map.of(MediaFormat.KEY_MIME, type)),
            limits);
    return wraps ? Reflect.construct(CodecCapabilities.class, made) : (CodecCapabilities) made;
  }

  private CodecProfileLevel profileLevel(int profile) {
    CodecProfileLevel pair = new CodecProfileLevel();
    pair.profile = profile;
    pair.level = level;
    return pair;
  }

  private static Codec audio(String name, String type, Integer... profiles) {
    return video(name, type, 0, profiles);
  }

  private static Codec video(String name, String type, int level, Integer... profiles) {
    return new Codec("c2.android." + name, type, level, Arrays.asList(profiles));
  }
}
