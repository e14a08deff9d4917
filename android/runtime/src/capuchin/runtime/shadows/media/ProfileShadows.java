package capuchin.runtime.shadows.media;

import android.media.CamcorderProfile;
import android.media.CameraProfile;
import android.media.EncoderProfiles;
import android.media.MediaCodecInfo.CodecProfileLevel;
import android.media.MediaRecorder;
import android.util.Size;
import capuchin.hidden.Reflect;
import capuchin.runtime.media.camera.Lens;
import capuchin.system.binder.Refusal;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** The settings that the phone recommends for its cameras. */
public final class ProfileShadows {
  private ProfileShadows() {}

  @Implements(CamcorderProfile.class)
  public static final class ShadowCamcorderProfile {
    private static final int SECONDS = 60;
    private static final int FORMAT = MediaRecorder.OutputFormat.MPEG_4;
    private static final int VIDEO = MediaRecorder.VideoEncoder.H264;
    private static final int AUDIO = MediaRecorder.AudioEncoder.AAC;
    private static final int FRAME_RATE = 30;
    private static final int BITS_PER_PIXEL = 8;
    private static final int AUDIO_BITS = 96_000;
    private static final int SAMPLE_RATE = 48_000;
    private static final int CHANNELS = 2;

    @Implementation(methodName = "native_has_camcorder_profile")
    public static boolean has(int camera, int quality) {
      return Lens.withId(camera).isPresent() && sizeOf(quality) != null;
    }

    @Implementation(methodName = "native_get_camcorder_profile")
    public static CamcorderProfile get(int camera, int quality) {
      if (!has(camera, quality)) {
        throw Refusal.of(new RuntimeException("Error retrieving camcorder profile params"));
      }
      Size size = sizeOf(quality);
      return Reflect.construct(
          CamcorderProfile.class,
          SECONDS,
          quality,
          FORMAT,
          VIDEO,
          bitRate(size),
          FRAME_RATE,
          size.getWidth(),
          size.getHeight(),
          AUDIO,
          AUDIO_BITS,
          SAMPLE_RATE,
          CHANNELS);
    }

    @Implementation(methodName = "native_get_camcorder_profiles")
    public static EncoderProfiles getAll(int camera, int quality, boolean advanced) {
      if (!has(camera, quality)) {
        return null;
      }
      Size size = sizeOf(quality);
      EncoderProfiles.VideoProfile[] video = {
        Reflect.construct(
            EncoderProfiles.VideoProfile.class,
            VIDEO,
            size.getWidth(),
            size.getHeight(),
            FRAME_RATE,
            bitRate(size),
            CodecProfileLevel.AVCProfileBaseline)
      };
      EncoderProfiles.AudioProfile[] audio = {
        Reflect.construct(
            EncoderProfiles.AudioProfile.class,
            AUDIO,
            CHANNELS,
            SAMPLE_RATE,
            AUDIO_BITS,
            CodecProfileLevel.AACObjectLC)
      };
      return Reflect.construct(EncoderProfiles.class, SECONDS, FORMAT, video, audio);
    }

    /** Null for a quality that the cameras lack. Each has a twin for time lapse. */
    private static Size sizeOf(int quality) {
      int lapse = CamcorderProfile.QUALITY_TIME_LAPSE_LOW;
      return switch (quality >= lapse ? quality - lapse : quality) {
        case CamcorderProfile.QUALITY_LOW, CamcorderProfile.QUALITY_QCIF -> new Size(176, 144);
        case CamcorderProfile.QUALITY_QVGA -> new Size(320, 240);
        case CamcorderProfile.QUALITY_CIF -> new Size(352, 288);
        case CamcorderProfile.QUALITY_VGA -> new Size(640, 480);
        case CamcorderProfile.QUALITY_480P -> new Size(720, 480);
        case CamcorderProfile.QUALITY_720P -> new Size(1280, 720);
        case CamcorderProfile.QUALITY_HIGH, CamcorderProfile.QUALITY_1080P -> new Size(1920, 1080);
        default -> null;
      };
    }

    private static int bitRate(Size size) {
      return size.getWidth() * size.getHeight() * BITS_PER_PIXEL;
    }
  }

  @Implements(CameraProfile.class)
  public static final class ShadowCameraProfile {
    private static final int[] JPEG_QUALITIES = {70, 80, 95};

    @Implementation(methodName = "native_get_num_image_encoding_quality_levels")
    public static int count(int camera) {
      return JPEG_QUALITIES.length;
    }

    @Implementation(methodName = "native_get_image_encoding_quality_level")
    public static int quality(int camera, int index) {
      return JPEG_QUALITIES[index];
    }
  }
}
