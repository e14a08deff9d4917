package capuchin.runtime.media.camera;

import android.graphics.ImageFormat;
import android.graphics.Rect;
import android.hardware.HardwareBuffer;
import android.hardware.camera2.CameraCharacteristics;
import android.hardware.camera2.CameraCharacteristics.Key;
import android.hardware.camera2.CameraDevice;
import android.hardware.camera2.CameraMetadata;
import android.hardware.camera2.CaptureRequest;
import android.hardware.camera2.impl.CameraMetadataNative;
import android.hardware.camera2.params.HighSpeedVideoConfiguration;
import android.hardware.camera2.params.StreamConfiguration;
import android.hardware.camera2.params.StreamConfigurationDuration;
import android.util.Range;
import android.util.Rational;
import android.util.Size;
import android.util.SizeF;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What camera2 says of a camera, whose hardware level is LIMITED. */
final class Characteristics {
  static final int MAX_PROCESSED_STREAMS = 3;
  static final int MAX_JPEG_STREAMS = 1;
  static final long FRAME_NANOS = 33_333_333;

  private static final int OFF = 0;
  private static final int ON = 1;
  private static final int FAST = 1;
  private static final int HIGH_QUALITY = 2;

  private final CameraMetadataNative all = new CameraMetadataNative();
  private final Lens lens;

  private Characteristics(Lens lens) {
    this.lens = lens;
  }

  static CameraMetadataNative of(Lens lens) {
    Characteristics made = new Characteristics(lens);
    made.describeDevice();
    made.describeOptics();
    made.describeSensor();
    made.describeControls();
    made.describeStreams();
    made.listKeys();
    return made.all;
  }

  static Rect activeArray() {
    return new Rect(0, 0, Lens.SIZES.getFirst().getWidth(), Lens.SIZES.getFirst().getHeight());
  }

  private void describeDevice() {
    all.set(
        CameraCharacteristics.INFO_SUPPORTED_HARDWARE_LEVEL,
        CameraMetadata.INFO_SUPPORTED_HARDWARE_LEVEL_LIMITED);
    list(
        CameraCharacteristics.REQUEST_AVAILABLE_CAPABILITIES,
        CameraMetadata.REQUEST_AVAILABLE_CAPABILITIES_BACKWARD_COMPATIBLE);
    all.set(CameraCharacteristics.REQUEST_PARTIAL_RESULT_COUNT, 1);
    all.set(CameraCharacteristics.REQUEST_PIPELINE_MAX_DEPTH, (byte) 4);
    all.set(CameraCharacteristics.REQUEST_MAX_NUM_INPUT_STREAMS, 0);
    list(
        CameraCharacteristics.REQUEST_MAX_NUM_OUTPUT_STREAMS,
        0,
        MAX_PROCESSED_STREAMS,
        MAX_JPEG_STREAMS);
    all.set(
        CameraCharacteristics.SYNC_MAX_LATENCY, CameraMetadata.SYNC_MAX_LATENCY_PER_FRAME_CONTROL);
    all.set(CameraCharacteristics.FLASH_INFO_AVAILABLE, lens.hasFlash());
    if (lens.hasFlash()) {
      all.set(CameraCharacteristics.FLASH_INFO_STRENGTH_DEFAULT_LEVEL, 1);
      all.set(CameraCharacteristics.FLASH_INFO_STRENGTH_MAXIMUM_LEVEL, 1);
    }
    all.set(CameraCharacteristics.FLASH_SINGLE_STRENGTH_DEFAULT_LEVEL, 1);
    all.set(CameraCharacteristics.FLASH_SINGLE_STRENGTH_MAX_LEVEL, 1);
    all.set(CameraCharacteristics.FLASH_TORCH_STRENGTH_DEFAULT_LEVEL, 1);
    all.set(CameraCharacteristics.FLASH_TORCH_STRENGTH_MAX_LEVEL, 1);
    all.set(
        CameraCharacteristics.JPEG_AVAILABLE_THUMBNAIL_SIZES,
        Lens.THUMBNAIL_SIZES.toArray(Size[]::new));
    list(
        CameraCharacteristics.STATISTICS_INFO_AVAILABLE_FACE_DETECT_MODES,
        OFF,
        CameraMetadata.STATISTICS_FACE_DETECT_MODE_SIMPLE);
    all.set(CameraCharacteristics.STATISTICS_INFO_MAX_FACE_COUNT, 10);
    list(CameraCharacteristics.STATISTICS_INFO_AVAILABLE_LENS_SHADING_MAP_MODES, OFF);
    all.set(
        CameraCharacteristics.STATISTICS_INFO_AVAILABLE_HOT_PIXEL_MAP_MODES, new boolean[] {false});
    List.of(
            CameraCharacteristics.COLOR_CORRECTION_AVAILABLE_ABERRATION_MODES,
            CameraCharacteristics.EDGE_AVAILABLE_EDGE_MODES,
            CameraCharacteristics.HOT_PIXEL_AVAILABLE_HOT_PIXEL_MODES,
            CameraCharacteristics.NOISE_REDUCTION_AVAILABLE_NOISE_REDUCTION_MODES,
            CameraCharacteristics.SHADING_AVAILABLE_MODES)
        .forEach(key -> list(key, OFF, FAST, HIGH_QUALITY));
    list(CameraCharacteristics.TONEMAP_AVAILABLE_TONE_MAP_MODES, FAST, HIGH_QUALITY);
  }

  private void describeOptics() {
    all.set(
        CameraCharacteristics.LENS_FACING,
        lens == Lens.BACK ? CameraMetadata.LENS_FACING_BACK : CameraMetadata.LENS_FACING_FRONT);
    all.set(CameraCharacteristics.LENS_INFO_AVAILABLE_APERTURES, new float[] {Controls.APERTURE});
    all.set(CameraCharacteristics.LENS_INFO_AVAILABLE_FILTER_DENSITIES, new float[] {0});
    all.set(
        CameraCharacteristics.LENS_INFO_AVAILABLE_FOCAL_LENGTHS,
        new float[] {Lens.FOCAL_MILLIMETRES});
    list(CameraCharacteristics.LENS_INFO_AVAILABLE_OPTICAL_STABILIZATION, OFF);
    all.set(
        CameraCharacteristics.LENS_INFO_FOCUS_DISTANCE_CALIBRATION,
        CameraMetadata.LENS_INFO_FOCUS_DISTANCE_CALIBRATION_APPROXIMATE);
    all.set(CameraCharacteristics.LENS_INFO_HYPERFOCAL_DISTANCE, 0.25f);
    all.set(CameraCharacteristics.LENS_INFO_MINIMUM_FOCUS_DISTANCE, lens.focuses() ? 10f : 0f);
  }

  private void describeSensor() {
    all.set(CameraCharacteristics.SENSOR_ORIENTATION, lens.orientation());
    all.set(CameraCharacteristics.SENSOR_INFO_ACTIVE_ARRAY_SIZE, activeArray());
    all.set(CameraCharacteristics.SENSOR_INFO_PRE_CORRECTION_ACTIVE_ARRAY_SIZE, activeArray());
    all.set(CameraCharacteristics.SENSOR_INFO_PIXEL_ARRAY_SIZE, Lens.SIZES.getFirst());
    all.set(CameraCharacteristics.SENSOR_INFO_PHYSICAL_SIZE, new SizeF(5.6f, 4.2f));
    all.set(CameraCharacteristics.SENSOR_INFO_SENSITIVITY_RANGE, Range.create(50, 3200));
    all.set(
        CameraCharacteristics.SENSOR_INFO_EXPOSURE_TIME_RANGE, Range.create(20_000L, 500_000_000L));
    all.set(CameraCharacteristics.SENSOR_INFO_MAX_FRAME_DURATION, 500_000_000L);
    all.set(
        CameraCharacteristics.SENSOR_INFO_COLOR_FILTER_ARRANGEMENT,
        CameraMetadata.SENSOR_INFO_COLOR_FILTER_ARRANGEMENT_RGGB);
    all.set(
        CameraCharacteristics.SENSOR_INFO_TIMESTAMP_SOURCE,
        CameraMetadata.SENSOR_INFO_TIMESTAMP_SOURCE_UNKNOWN);
    all.set(CameraCharacteristics.SENSOR_MAX_ANALOG_SENSITIVITY, 800);
    all.set(
        CameraCharacteristics.SENSOR_READOUT_TIMESTAMP,
        CameraMetadata.SENSOR_READOUT_TIMESTAMP_NOT_SUPPORTED);
    list(CameraCharacteristics.SENSOR_AVAILABLE_TEST_PATTERN_MODES, OFF);
  }

  @SuppressWarnings("unchecked")
  private void describeControls() {
    list(
        CameraCharacteristics.CONTROL_AVAILABLE_MODES,
        OFF,
        CameraMetadata.CONTROL_MODE_AUTO,
        CameraMetadata.CONTROL_MODE_USE_SCENE_MODE);
    list(
        CameraCharacteristics.CONTROL_AVAILABLE_SCENE_MODES,
        CameraMetadata.CONTROL_SCENE_MODE_FACE_PRIORITY);
    list(CameraCharacteristics.CONTROL_AVAILABLE_EFFECTS, OFF);
    list(CameraCharacteristics.CONTROL_AVAILABLE_VIDEO_STABILIZATION_MODES, OFF, ON);
    list(CameraCharacteristics.CONTROL_MAX_REGIONS, 1, 0, lens.focuses() ? 1 : 0);
    upTo(
        CameraCharacteristics.CONTROL_AE_AVAILABLE_MODES,
        lens.hasFlash() ? CameraMetadata.CONTROL_AE_MODE_ON_ALWAYS_FLASH : ON);
    upTo(
        CameraCharacteristics.CONTROL_AE_AVAILABLE_ANTIBANDING_MODES,
        CameraMetadata.CONTROL_AE_ANTIBANDING_MODE_AUTO);
    upTo(
        CameraCharacteristics.CONTROL_AF_AVAILABLE_MODES,
        lens.focuses() ? CameraMetadata.CONTROL_AF_MODE_CONTINUOUS_PICTURE : OFF);
    upTo(CameraCharacteristics.CONTROL_AWB_AVAILABLE_MODES, CameraMetadata.CONTROL_AWB_MODE_SHADE);
    all.set(
        CameraCharacteristics.CONTROL_AE_AVAILABLE_TARGET_FPS_RANGES,
        (Range<Integer>[]) Lens.FRAME_RATES.toArray(new Range<?>[0]));
    all.set(
        CameraCharacteristics.CONTROL_AE_COMPENSATION_RANGE,
        Range.create(-Lens.MAX_EXPOSURE_STEPS, Lens.MAX_EXPOSURE_STEPS));
    all.set(
        CameraCharacteristics.CONTROL_AE_COMPENSATION_STEP,
        new Rational(1, Lens.EXPOSURE_STEPS_PER_STOP));
    all.set(CameraCharacteristics.CONTROL_AE_LOCK_AVAILABLE, true);
    all.set(CameraCharacteristics.CONTROL_AWB_LOCK_AVAILABLE, true);
    all.set(
        CameraCharacteristics.CONTROL_ZOOM_RATIO_RANGE, Range.create(1f, (float) Lens.MAX_ZOOM));
    all.set(CameraCharacteristics.SCALER_AVAILABLE_MAX_DIGITAL_ZOOM, (float) Lens.MAX_ZOOM);
    all.set(
        CameraCharacteristics.SCALER_CROPPING_TYPE,
        CameraMetadata.SCALER_CROPPING_TYPE_CENTER_ONLY);
    list(
        CameraCharacteristics.SCALER_AVAILABLE_ROTATE_AND_CROP_MODES,
        CameraMetadata.SCALER_ROTATE_AND_CROP_NONE);
  }

  private void describeStreams() {
    List<StreamConfiguration> streams = new ArrayList<>();
    List<StreamConfigurationDuration> frames = new ArrayList<>();
    List<StreamConfigurationDuration> stalls = new ArrayList<>();
    for (int format : List.of(ImageFormat.PRIVATE, ImageFormat.YUV_420_888, HardwareBuffer.BLOB)) {
      for (Size size : Lens.SIZES) {
        int width = size.getWidth();
        int height = size.getHeight();
        streams.add(new StreamConfiguration(format, width, height, false));
        frames.add(new StreamConfigurationDuration(format, width, height, FRAME_NANOS));
        if (format == HardwareBuffer.BLOB) {
          stalls.add(new StreamConfigurationDuration(format, width, height, FRAME_NANOS));
        }
      }
    }
    all.set(
        CameraCharacteristics.SCALER_AVAILABLE_STREAM_CONFIGURATIONS,
        streams.toArray(StreamConfiguration[]::new));
    all.set(
        CameraCharacteristics.SCALER_AVAILABLE_MIN_FRAME_DURATIONS,
        frames.toArray(StreamConfigurationDuration[]::new));
    all.set(
        CameraCharacteristics.SCALER_AVAILABLE_STALL_DURATIONS,
        stalls.toArray(StreamConfigurationDuration[]::new));
    all.set(
        CameraCharacteristics.CONTROL_AVAILABLE_HIGH_SPEED_VIDEO_CONFIGURATIONS,
        new HighSpeedVideoConfiguration[0]);
  }

  private void listKeys() {
    Controls controls = new Controls(lens);
    CameraMetadataNative request = controls.template(CameraDevice.TEMPLATE_STILL_CAPTURE);
    list(CameraCharacteristics.REQUEST_AVAILABLE_CHARACTERISTICS_KEYS, Metadata.of(all).tags());
    list(CameraCharacteristics.REQUEST_AVAILABLE_REQUEST_KEYS, Metadata.of(request).tags());
    list(
        CameraCharacteristics.REQUEST_AVAILABLE_RESULT_KEYS,
        Metadata.of(controls.result(request, 0)).tags());
    list(
        CameraCharacteristics.REQUEST_AVAILABLE_SESSION_KEYS,
        Metadata.tagOf(CaptureRequest.CONTROL_AE_TARGET_FPS_RANGE.getName()));
  }

  private void list(Key<int[]> key, int... values) {
    all.set(key, values);
  }

  /** Lists all modes from 0 to {@code last}. */
  private void upTo(Key<int[]> key, int last) {
    list(key, IntStream.rangeClosed(0, last).toArray());
  }
}
