package capuchin.runtime.media.camera;

import android.graphics.Rect;
import android.hardware.camera2.CameraDevice;
import android.hardware.camera2.CameraMetadata;
import android.hardware.camera2.CaptureRequest;
import android.hardware.camera2.CaptureResult;
import android.hardware.camera2.impl.CameraMetadataNative;
import android.hardware.camera2.params.MeteringRectangle;
import android.util.Pair;
import android.util.Range;
import java.util.List;
import java.util.Objects;

/** The settings and results of camera2's captures. The light is good, and focusing succeeds. */
final class Controls {
  static final float APERTURE = 1.8f;

  private static final long EXPOSURE_NANOS = 10_000_000;
  private static final int SCAN_FRAMES = 2;
  private static final int OFF = 0;
  private static final int FAST = 1;

  private final Lens lens;
  private int focusMode;
  private boolean focusLocked;
  private int framesSinceTrigger;

  Controls(Lens lens) {
    this.lens = lens;
  }

  CameraMetadataNative template(int type) {
    boolean isVideo =
        type == CameraDevice.TEMPLATE_RECORD || type == CameraDevice.TEMPLATE_VIDEO_SNAPSHOT;
    int focus =
        isVideo
            ? CameraMetadata.CONTROL_AF_MODE_CONTINUOUS_VIDEO
            : CameraMetadata.CONTROL_AF_MODE_CONTINUOUS_PICTURE;
    CameraMetadataNative settings = new CameraMetadataNative();
    // Each template has the number of its intent.
    settings.set(CaptureRequest.CONTROL_CAPTURE_INTENT, type);
    settings.set(CaptureRequest.CONTROL_MODE, CameraMetadata.CONTROL_MODE_AUTO);
    settings.set(CaptureRequest.CONTROL_AF_MODE, lens.focuses() ? focus : OFF);
    settings.set(CaptureRequest.CONTROL_AE_MODE, CameraMetadata.CONTROL_AE_MODE_ON);
    settings.set(
        CaptureRequest.CONTROL_AE_ANTIBANDING_MODE,
        CameraMetadata.CONTROL_AE_ANTIBANDING_MODE_AUTO);
    settings.set(CaptureRequest.CONTROL_AE_TARGET_FPS_RANGE, Range.create(isVideo ? 30 : 15, 30));
    settings.set(CaptureRequest.CONTROL_AE_LOCK, false);
    settings.set(CaptureRequest.CONTROL_AWB_MODE, CameraMetadata.CONTROL_AWB_MODE_AUTO);
    settings.set(CaptureRequest.CONTROL_AWB_LOCK, false);
    settings.set(CaptureRequest.CONTROL_ZOOM_RATIO, 1f);
    settings.set(CaptureRequest.SCALER_CROP_REGION, Characteristics.activeArray());
    MeteringRectangle[] nowhere = {new MeteringRectangle(0, 0, 0, 0, 0)};
    settings.set(CaptureRequest.CONTROL_AE_REGIONS, nowhere);
    if (lens.focuses()) {
      settings.set(CaptureRequest.CONTROL_AF_REGIONS, nowhere);
    }
    settings.set(CaptureRequest.JPEG_QUALITY, (byte) 95);
    settings.set(CaptureRequest.JPEG_THUMBNAIL_QUALITY, (byte) 90);
    settings.set(CaptureRequest.JPEG_THUMBNAIL_SIZE, Lens.THUMBNAIL_SIZES.getLast());
    settings.set(CaptureRequest.LENS_APERTURE, APERTURE);
    settings.set(CaptureRequest.LENS_FILTER_DENSITY, 0f);
    settings.set(CaptureRequest.LENS_FOCAL_LENGTH, Lens.FOCAL_MILLIMETRES);
    settings.set(CaptureRequest.LENS_FOCUS_DISTANCE, 0f);
    settings.set(CaptureRequest.SENSOR_EXPOSURE_TIME, EXPOSURE_NANOS);
    settings.set(CaptureRequest.SENSOR_FRAME_DURATION, Characteristics.FRAME_NANOS);
    settings.set(CaptureRequest.SENSOR_SENSITIVITY, 100);
    List.of(
            CaptureRequest.CONTROL_AE_EXPOSURE_COMPENSATION,
            CaptureRequest.CONTROL_AE_PRECAPTURE_TRIGGER,
            CaptureRequest.CONTROL_AF_TRIGGER,
            CaptureRequest.CONTROL_EFFECT_MODE,
            CaptureRequest.CONTROL_SCENE_MODE,
            CaptureRequest.CONTROL_VIDEO_STABILIZATION_MODE,
            CaptureRequest.FLASH_MODE,
            CaptureRequest.JPEG_ORIENTATION,
            CaptureRequest.LENS_OPTICAL_STABILIZATION_MODE,
            CaptureRequest.SENSOR_TEST_PATTERN_MODE,
            CaptureRequest.STATISTICS_FACE_DETECT_MODE,
            CaptureRequest.STATISTICS_LENS_SHADING_MAP_MODE)
        .forEach(key -> settings.set(key, OFF));
    List.of(
            CaptureRequest.COLOR_CORRECTION_ABERRATION_MODE,
            CaptureRequest.COLOR_CORRECTION_MODE,
            CaptureRequest.EDGE_MODE,
            CaptureRequest.HOT_PIXEL_MODE,
            CaptureRequest.NOISE_REDUCTION_MODE,
            CaptureRequest.SHADING_MODE,
            CaptureRequest.TONEMAP_MODE)
        .forEach(key -> settings.set(key, FAST));
    return settings;
  }

  /** Call it for each capture in turn, since the focus has a state. */
  CameraMetadataNative result(CameraMetadataNative settings, long nanos) {
    CameraMetadataNative result = new CameraMetadataNative(settings);
    result.set(CaptureResult.SENSOR_TIMESTAMP, nanos);
    result.set(CaptureResult.SENSOR_ROLLING_SHUTTER_SKEW, EXPOSURE_NANOS);
    result.set(CaptureResult.REQUEST_PIPELINE_DEPTH, (byte) 1);
    result.set(CaptureResult.LENS_STATE, CameraMetadata.LENS_STATE_STATIONARY);
    result.set(CaptureResult.LENS_FOCUS_RANGE, Pair.create(1f, 0f));
    result.set(
        CaptureResult.STATISTICS_SCENE_FLICKER, CameraMetadata.STATISTICS_SCENE_FLICKER_NONE);
    result.set(CaptureResult.STATISTICS_FACE_SCORES, new byte[0]);
    result.set(CaptureResult.STATISTICS_FACE_RECTANGLES, new Rect[0]);
    result.set(CaptureResult.CONTROL_AF_STATE, focusState(settings));
    result.set(CaptureResult.CONTROL_AE_STATE, exposureState(settings));
    result.set(CaptureResult.CONTROL_AWB_STATE, whiteBalanceState(settings));
    result.set(CaptureResult.FLASH_STATE, flashState(settings));
    return result;
  }

  static int number(CameraMetadataNative settings, CaptureRequest.Key<Integer> key) {
    return Objects.requireNonNullElse(settings.get(key), OFF);
  }

  private int focusState(CameraMetadataNative settings) {
    int mode = lens.focuses() ? automatic(settings, CaptureRequest.CONTROL_AF_MODE) : OFF;
    int trigger = number(settings, CaptureRequest.CONTROL_AF_TRIGGER);
    focusLocked =
        trigger == CameraMetadata.CONTROL_AF_TRIGGER_START
            || focusLocked
                && mode == focusMode
                && trigger != CameraMetadata.CONTROL_AF_TRIGGER_CANCEL;
    focusMode = mode;
    framesSinceTrigger =
        trigger == CameraMetadata.CONTROL_AF_TRIGGER_START ? 0 : framesSinceTrigger + 1;
    boolean isContinuous = mode >= CameraMetadata.CONTROL_AF_MODE_CONTINUOUS_VIDEO;
    if (mode == OFF) {
      return CameraMetadata.CONTROL_AF_STATE_INACTIVE;
    }
    if (focusLocked) {
      return !isContinuous && framesSinceTrigger < SCAN_FRAMES
          ? CameraMetadata.CONTROL_AF_STATE_ACTIVE_SCAN
          : CameraMetadata.CONTROL_AF_STATE_FOCUSED_LOCKED;
    }
    return isContinuous
        ? CameraMetadata.CONTROL_AF_STATE_PASSIVE_FOCUSED
        : CameraMetadata.CONTROL_AF_STATE_INACTIVE;
  }

  private static int exposureState(CameraMetadataNative settings) {
    if (automatic(settings, CaptureRequest.CONTROL_AE_MODE) == OFF) {
      return CameraMetadata.CONTROL_AE_STATE_INACTIVE;
    }
    if (Boolean.TRUE.equals(settings.get(CaptureRequest.CONTROL_AE_LOCK))) {
      return CameraMetadata.CONTROL_AE_STATE_LOCKED;
    }
    return number(settings, CaptureRequest.CONTROL_AE_PRECAPTURE_TRIGGER)
            == CameraMetadata.CONTROL_AE_PRECAPTURE_TRIGGER_START
        ? CameraMetadata.CONTROL_AE_STATE_PRECAPTURE
        : CameraMetadata.CONTROL_AE_STATE_CONVERGED;
  }

  private static int whiteBalanceState(CameraMetadataNative settings) {
    if (automatic(settings, CaptureRequest.CONTROL_AWB_MODE)
        != CameraMetadata.CONTROL_AWB_MODE_AUTO) {
      return CameraMetadata.CONTROL_AWB_STATE_INACTIVE;
    }
    return Boolean.TRUE.equals(settings.get(CaptureRequest.CONTROL_AWB_LOCK))
        ? CameraMetadata.CONTROL_AWB_STATE_LOCKED
        : CameraMetadata.CONTROL_AWB_STATE_CONVERGED;
  }

  private int flashState(CameraMetadataNative settings) {
    if (!lens.hasFlash()) {
      return CameraMetadata.FLASH_STATE_UNAVAILABLE;
    }
    boolean isForced =
        number(settings, CaptureRequest.CONTROL_AE_MODE)
                == CameraMetadata.CONTROL_AE_MODE_ON_ALWAYS_FLASH
            && number(settings, CaptureRequest.CONTROL_CAPTURE_INTENT)
                == CameraMetadata.CONTROL_CAPTURE_INTENT_STILL_CAPTURE;
    return isForced || number(settings, CaptureRequest.FLASH_MODE) != OFF
        ? CameraMetadata.FLASH_STATE_FIRED
        : CameraMetadata.FLASH_STATE_READY;
  }

  /** The mode of one automatic control, which is off if they all are. */
  private static int automatic(CameraMetadataNative settings, CaptureRequest.Key<Integer> mode) {
    return number(settings, CaptureRequest.CONTROL_MODE) == OFF ? OFF : number(settings, mode);
  }
}
