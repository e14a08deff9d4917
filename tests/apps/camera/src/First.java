package fixture.camera;

import android.content.Context;
import android.content.pm.PackageManager;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.media.CamcorderProfile;
import android.media.ExifInterface;
import android.media.MediaMetadataRetriever;
import android.media.MediaRecorder;
import android.os.Handler;
import android.os.Looper;
import android.view.PixelCopy;
import android.view.SurfaceView;
import android.view.TextureView;
import fixture.Checks;
import fixture.Expect;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The first camera API. */
@SuppressWarnings("deprecation")
final class First {
  private final Context context;

  First(Context context) {
    this.context = context;
  }

  static void isRefused() {
    Checks.refused(
        RuntimeException.class,
        "opening needs the permission",
        () -> android.hardware.Camera.open());
  }

  void describes() {
    Expect.that(android.hardware.Camera.getNumberOfCameras() == 2, "there are two cameras");
    android.hardware.Camera.CameraInfo info = new android.hardware.Camera.CameraInfo();
    android.hardware.Camera.getCameraInfo(1, info);
    Expect.that(
        info.facing == android.hardware.Camera.CameraInfo.CAMERA_FACING_FRONT,
        "the second faces the user");
    PackageManager packages = context.getPackageManager();
    Expect.that(
        packages.hasSystemFeature(PackageManager.FEATURE_CAMERA_FRONT)
            && packages.hasSystemFeature(PackageManager.FEATURE_CAMERA_FLASH),
        "the features agree");
    Checks.refused(
        RuntimeException.class, "there is no third", () -> android.hardware.Camera.open(2));
    android.hardware.Camera front = android.hardware.Camera.open(1);
    android.hardware.Camera.Parameters torch = front.getParameters();
    Expect.that(torch.getSupportedFlashModes() == null, "the front has no flash");
    torch.setFlashMode(android.hardware.Camera.Parameters.FLASH_MODE_TORCH);
    Checks.refused(RuntimeException.class, "and no torch", () -> front.setParameters(torch));
    front.release();
    Checks.refused(RuntimeException.class, "a released camera is no use", front::getParameters);
  }

  void previewsAndShoots(SurfaceView view) throws Exception {
    android.hardware.Camera camera = android.hardware.Camera.open();
    android.hardware.Camera.Parameters parameters = camera.getParameters();
    parameters.setPreviewSize(333, 222);
    Checks.refused(RuntimeException.class, "an odd size", () -> camera.setParameters(parameters));
    parameters.setPreviewSize(320, 240);
    parameters.setPictureSize(640, 480);
    parameters.setRotation(90);
    camera.setParameters(parameters);
    Checks.refused(
        RuntimeException.class,
        "a picture needs a preview",
        () -> camera.takePicture(null, null, null));

    BlockingQueue<byte[]> frames = new LinkedBlockingQueue<>();
    camera.setPreviewDisplay(view.getHolder());
    camera.setPreviewCallback((data, source) -> frames.add(data));
    camera.startPreview();
    for (int i = 0; i < 3; i++) {
      Expect.that(Checks.next(frames, "frames come").length == 320 * 240 * 3 / 2, "they are NV21");
    }
    BlockingQueue<Object> answers = new LinkedBlockingQueue<>();
    Bitmap copy = Bitmap.createBitmap(30, 40, Bitmap.Config.ARGB_8888);
    PixelCopy.request(view, copy, answers::add, new Handler(Looper.getMainLooper()));
    Expect.that(Checks.next(answers, "a copy ends").equals(PixelCopy.SUCCESS), "and succeeds");
    MainActivity.expectUpright(copy, "a SurfaceView");
    camera.autoFocus((focused, source) -> answers.add(focused));
    Expect.that(Checks.next(answers, "focusing ends").equals(true), "in focus");

    camera.takePicture(null, null, (data, source) -> answers.add(data));
    byte[] jpeg = (byte[]) Checks.next(answers, "a picture comes");
    Expect.that(BitmapFactory.decodeByteArray(jpeg, 0, jpeg.length).getWidth() == 640, "its size");
    ExifInterface exif = new ExifInterface(new ByteArrayInputStream(jpeg));
    Expect.that(
        exif.getAttributeInt(ExifInterface.TAG_ORIENTATION, 0)
            == ExifInterface.ORIENTATION_ROTATE_90,
        "its rotation");
    Checks.refused(
        RuntimeException.class,
        "a picture stops the preview",
        () -> camera.takePicture(null, null, null));

    camera.setErrorCallback((error, source) -> answers.add(error));
    android.hardware.Camera.open().release();
    Expect.that(
        Checks.next(answers, "the later client wins")
            .equals(android.hardware.Camera.CAMERA_ERROR_EVICTED),
        "by eviction");
    camera.release();
  }

  void records(TextureView view) throws Exception {
    android.hardware.Camera camera = android.hardware.Camera.open();
    camera.setPreviewTexture(view.getSurfaceTexture());
    camera.unlock();
    CamcorderProfile profile = CamcorderProfile.get(CamcorderProfile.QUALITY_720P);
    File file = new File(context.getCacheDir(), "film.mp4");
    MediaRecorder recorder = new MediaRecorder();
    recorder.setCamera(camera);
    recorder.setVideoSource(MediaRecorder.VideoSource.CAMERA);
    recorder.setOutputFormat(profile.fileFormat);
    recorder.setVideoEncoder(profile.videoCodec);
    recorder.setVideoSize(profile.videoFrameWidth, profile.videoFrameHeight);
    recorder.setOutputFile(file);
    recorder.prepare();
    recorder.start();
    Thread.sleep(200);
    recorder.stop();
    camera.release();
    MediaMetadataRetriever film = new MediaMetadataRetriever();
    film.setDataSource(file.getPath());
    Expect.that(
        "1280".equals(film.extractMetadata(MediaMetadataRetriever.METADATA_KEY_VIDEO_WIDTH)),
        "a film has its profile's size");
  }
}
