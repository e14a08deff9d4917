package fixture.camera;

import android.content.Context;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.ImageFormat;
import android.graphics.PixelFormat;
import android.hardware.camera2.CameraAccessException;
import android.hardware.camera2.CameraCaptureSession;
import android.hardware.camera2.CameraCharacteristics;
import android.hardware.camera2.CameraDevice;
import android.hardware.camera2.CameraManager;
import android.hardware.camera2.CaptureRequest;
import android.hardware.camera2.CaptureResult;
import android.hardware.camera2.TotalCaptureResult;
import android.media.Image;
import android.media.ImageReader;
import android.media.ImageWriter;
import android.os.Handler;
import android.os.Looper;
import android.util.Size;
import android.view.Surface;
import android.view.TextureView;
import androidx.camera.core.ImageProcessingUtil;
import fixture.Checks;
import fixture.Expect;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The camera2 API. */
@SuppressWarnings("deprecation")
final class Second {
  private final Handler main = new Handler(Looper.getMainLooper());
  private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();
  private final BlockingQueue<TotalCaptureResult> results = new LinkedBlockingQueue<>();
  private final CameraManager manager;

  private final CameraDevice.StateCallback deviceEvents =
      new CameraDevice.StateCallback() {
        @Override
        public void onOpened(CameraDevice device) {
          events.add(device);
        }

        @Override
        public void onDisconnected(CameraDevice device) {
          events.add("disconnected");
        }

        @Override
        public void onError(CameraDevice device, int error) {
          events.add("error");
        }
      };

  private final CameraCaptureSession.StateCallback sessionEvents =
      new CameraCaptureSession.StateCallback() {
        @Override
        public void onConfigured(CameraCaptureSession session) {
          events.add(session);
        }

        @Override
        public void onConfigureFailed(CameraCaptureSession session) {
          events.add("not configured");
        }

        @Override
        public void onClosed(CameraCaptureSession session) {
          events.add("closed");
        }
      };

  private final CameraCaptureSession.CaptureCallback captureEvents =
      new CameraCaptureSession.CaptureCallback() {
        @Override
        public void onCaptureCompleted(
            CameraCaptureSession session, CaptureRequest request, TotalCaptureResult result) {
          results.add(result);
        }
      };

  Second(Context context) {
    manager = context.getSystemService(CameraManager.class);
  }

  void isRefused() {
    Checks.refused(
        SecurityException.class,
        "opening needs the permission",
        () -> manager.openCamera("0", deviceEvents, main));
  }

  void describes() throws CameraAccessException {
    Expect.that(Arrays.equals(manager.getCameraIdList(), new String[] {"0", "1"}), "two ids");
    CameraCharacteristics back = manager.getCameraCharacteristics("0");
    Expect.that(
        back.getKeys().contains(CameraCharacteristics.SENSOR_ORIENTATION), "keys are listed");
    back.getKeys().forEach(key -> Expect.that(back.get(key) != null, key + " has a value"));
    Expect.that(
        back.getAvailableCaptureRequestKeys().contains(CaptureRequest.CONTROL_AF_MODE)
            && back.getAvailableCaptureResultKeys().contains(CaptureResult.CONTROL_AF_STATE),
        "so are those of requests and results");
    Size[] sizes =
        back.get(CameraCharacteristics.SCALER_STREAM_CONFIGURATION_MAP)
            .getOutputSizes(ImageFormat.JPEG);
    Expect.that(Arrays.asList(sizes).contains(new Size(1920, 1080)), "sizes are listed");
    Checks.refused(
        IllegalArgumentException.class,
        "an unknown id",
        () -> manager.getCameraCharacteristics("2"));
  }

  void lightsTorch() throws Exception {
    CameraManager.TorchCallback listener =
        new CameraManager.TorchCallback() {
          @Override
          public void onTorchModeChanged(String id, boolean on) {
            if (on) {
              events.add("lit");
            }
          }
        };
    manager.registerTorchCallback(listener, main);
    manager.setTorchMode("0", true);
    expect("lit");
    manager.unregisterTorchCallback(listener);
    Checks.refused(
        IllegalArgumentException.class, "no torch", () -> manager.setTorchMode("1", true));
  }

  void previewsAndShoots(TextureView view) throws Exception {
    manager.openCamera("0", deviceEvents, main);
    CameraDevice device = (CameraDevice) Checks.next(events, "a camera opens");
    Checks.refused(
        CameraAccessException.class, "its torch is taken", () -> manager.setTorchMode("0", true));
    ImageReader raw = ImageReader.newInstance(64, 48, ImageFormat.RAW_SENSOR, 1);
    device.createCaptureSession(Arrays.asList(raw.getSurface()), sessionEvents, main);
    expect("not configured");

    Surface preview = new Surface(view.getSurfaceTexture());
    ImageReader frames = ImageReader.newInstance(320, 240, ImageFormat.YUV_420_888, 1);
    ImageReader photos = ImageReader.newInstance(640, 480, ImageFormat.JPEG, 1);
    photos.setOnImageAvailableListener(reader -> events.add(reader.acquireNextImage()), main);
    device.createCaptureSession(
        Arrays.asList(preview, frames.getSurface(), photos.getSurface()), sessionEvents, main);
    CameraCaptureSession session = (CameraCaptureSession) Checks.next(events, "a session is made");
    CaptureRequest.Builder request = device.createCaptureRequest(CameraDevice.TEMPLATE_PREVIEW);
    request.addTarget(preview);
    request.addTarget(frames.getSurface());
    session.setRepeatingRequest(request.build(), captureEvents, main);
    TotalCaptureResult first = Checks.next(results, "results come");
    Expect.that(Checks.next(results, "and repeat").getFrameNumber() == 1, "in order");
    Image frame = frames.acquireNextImage();
    Expect.that(
        first.get(CaptureResult.SENSOR_TIMESTAMP) == frame.getTimestamp(),
        "an image has its result's time");
    Checks.refused(IllegalStateException.class, "a reader holds one", frames::acquireNextImage);
    converts(frame);
    MainActivity.expectUpright(view.getBitmap(), "a TextureView");

    request.set(CaptureRequest.CONTROL_AF_TRIGGER, CaptureRequest.CONTROL_AF_TRIGGER_START);
    request.addTarget(photos.getSurface());
    session.capture(request.build(), null, null);
    ByteBuffer jpeg = ((Image) Checks.next(events, "a photo comes")).getPlanes()[0].getBuffer();
    byte[] bytes = new byte[jpeg.remaining()];
    jpeg.get(bytes);
    Expect.that(BitmapFactory.decodeByteArray(bytes, 0, bytes.length).getHeight() == 480, "a JPEG");
    results.clear();
    Expect.that(
        Checks.next(results, "the preview goes on").get(CaptureResult.CONTROL_AF_STATE)
            == CaptureResult.CONTROL_AF_STATE_FOCUSED_LOCKED,
        "the focus stays locked");

    request.set(CaptureRequest.CONTROL_AF_MODE, CaptureRequest.CONTROL_AF_MODE_AUTO);
    request.removeTarget(photos.getSurface());
    session.stopRepeating();
    Thread.sleep(100);
    results.clear();
    session.capture(request.build(), captureEvents, main);
    Expect.that(
        Checks.next(results, "a trigger has a result").get(CaptureResult.CONTROL_AF_STATE)
            == CaptureResult.CONTROL_AF_STATE_ACTIVE_SCAN,
        "focusing on demand scans first");

    session.close();
    expect("closed");
    manager.openCamera("0", deviceEvents, main);
    Expect.that(
        Checks.next(events, "it opens again") instanceof CameraDevice, "for the later client");
    expect("disconnected");
  }

  /** Does what CameraX does to turn a frame upright. */
  private static void converts(Image frame) {
    System.loadLibrary("image_processing_util_jni");
    Image.Plane[] planes = frame.getPlanes();
    ByteBuffer u = planes[1].getBuffer();
    ByteBuffer v = planes[2].getBuffer();
    Expect.that(ImageProcessingUtil.nativeGetYUVImageVUOff(v, u) == -1, "V comes before U");
    ImageReader rgba = ImageReader.newInstance(240, 320, PixelFormat.RGBA_8888, 3);
    ImageProcessingUtil.nativeConvertAndroid420ToABGR(
        planes[0].getBuffer(),
        planes[0].getRowStride(),
        u,
        planes[1].getRowStride(),
        v,
        planes[2].getRowStride(),
        1,
        planes[1].getPixelStride(),
        rgba.getSurface(),
        null,
        320,
        240,
        0,
        0,
        0,
        90);
    Image.Plane pixels = rgba.acquireLatestImage().getPlanes()[0];
    Bitmap bitmap = Bitmap.createBitmap(240, 320, Bitmap.Config.ARGB_8888);
    ImageProcessingUtil.nativeCopyBetweenByteBufferAndBitmap(
        bitmap, pixels.getBuffer(), pixels.getRowStride(), bitmap.getRowBytes(), 240, 320, true);
    MainActivity.expectUpright(bitmap, "a frame that is turned by the sensor's orientation");
    frame.close();
    Checks.refused(
        IllegalStateException.class, "a closed image has no pixels", planes[0]::getBuffer);

    ImageReader reader = ImageReader.newInstance(4, 4, ImageFormat.YUV_420_888, 1);
    ImageWriter writer = ImageWriter.newInstance(reader.getSurface(), 1);
    Image written = writer.dequeueInputImage();
    written.getPlanes()[0].getBuffer().put((byte) 7);
    writer.queueInputImage(written);
    Expect.that(
        reader.acquireNextImage().getPlanes()[0].getBuffer().get() == 7, "a writer's image");
  }

  private void expect(String event) throws InterruptedException {
    Expect.that(Checks.next(events, event).equals(event), "next comes " + event);
  }
}
