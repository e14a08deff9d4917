package capuchin.runtime.media.camera;

import android.graphics.ImageFormat;
import android.hardware.ICamera;
import android.hardware.ICameraClient;
import android.os.SystemClock;
import android.util.Size;
import capuchin.runtime.media.surface.BufferQueue;
import capuchin.system.binder.Refusal;
import capuchin.system.services.Callbacks;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** A camera that is open through {@code android.hardware.Camera}, with Android's states. */
public final class LegacyCamera extends ICamera.Default implements CameraService.Client {
  /** Takes the messages that Android's {@code Camera} gets from its native code. */
  public abstract static class Listener extends ICameraClient.Default {
    protected abstract void post(int message, int argument, byte[] data);
  }

  private enum State {
    DISCONNECTED,
    STOPPED,
    WAITING_FOR_SURFACE,
    PREVIEW,
    CAPTURING
  }

  private static final int ERROR = 1;
  private static final int SHUTTER = 2;
  private static final int FOCUS = 4;
  private static final int PREVIEW_FRAME = 16;
  private static final int RAW_PICTURE = 128;
  private static final int JPEG_PICTURE = 256;
  private static final int EVICTED = 2;
  private static final Duration FOCUS_TIME = Duration.ofMillis(200);
  private static final Duration SLOW_FOCUS_TIME = Duration.ofSeconds(2);
  private static final Duration CAPTURE_TIME = Duration.ofMillis(100);

  /** A frame that is asked for this soon after the last belongs to a loop, which need not hurry. */
  private static final long LOOP_MILLIS = 1_000;

  private final CameraService service;
  private final Lens lens;
  private final Callbacks callbacks;
  private final Listener app;
  private final LegacyParameters parameters;
  private final FrameClock clock;
  private final Deque<byte[]> buffers = new ArrayDeque<>();
  private State state = State.STOPPED;
  private BufferQueue surface;
  private boolean wantsFrame;
  private boolean usesBuffers;
  private long lastGivenAt;
  private int focusRuns;
  private long lastFocusedAt;
  private boolean isLocked = true;
  private boolean isRecording;

  LegacyCamera(CameraService service, Lens lens, Callbacks callbacks, Listener app) {
    this.service = service;
    this.lens = lens;
    this.callbacks = callbacks;
    this.app = app;
    parameters = new LegacyParameters(lens);
    clock = new FrameClock(callbacks, this::takeFrame);
  }

  @Override
  public void evict() {
    disconnect();
    app.post(ERROR, EVICTED, null);
  }

  @Override
  public void disconnect() {
    enter(State.DISCONNECTED);
    service.left(lens, this);
  }

  public String parameters() {
    require(state != State.DISCONNECTED, "getParameters failed (empty parameters)");
    return parameters.flatten();
  }

  public void setParameters(String flattened) {
    require(
        state != State.DISCONNECTED && parameters.set(flattened, hasStarted()),
        "setParameters failed");
  }

  /** The surface may be null. Returns false if the camera is gone. */
  public boolean setSurface(BufferQueue target) {
    surface = target;
    if (state == State.WAITING_FOR_SURFACE || state == State.PREVIEW) {
      enter(State.STOPPED);
      startPreview();
    }
    return state != State.DISCONNECTED;
  }

  public void startPreview() {
    require(state != State.DISCONNECTED && state != State.CAPTURING, "startPreview failed");
    if (state != State.PREVIEW) {
      enter(surface == null ? State.WAITING_FOR_SURFACE : State.PREVIEW);
    }
  }

  public void stopPreview() {
    if (state != State.DISCONNECTED) {
      enter(State.STOPPED);
    }
  }

  public boolean isPreviewing() {
    return state == State.PREVIEW;
  }

  /** Without buffers it holds for one frame, and {@code Camera} asks again. */
  public void wantFrames(boolean wanted, boolean inBuffers) {
    wantsFrame = wanted;
    usesBuffers = inBuffers;
    if (!inBuffers) {
      buffers.clear();
    }
    hurryIfNew();
  }

  public void addBuffer(byte[] buffer) {
    if (buffer != null) {
      buffers.add(buffer);
      hurryIfNew();
    }
  }

  public void focus() {
    require(hasStarted(), "autoFocus failed");
    int run = ++focusRuns;
    // Scanners focus again as soon as they are told, and would never be quiet.
    Duration time =
        SystemClock.uptimeMillis() - lastFocusedAt < FOCUS_TIME.toMillis()
            ? SLOW_FOCUS_TIME
            : FOCUS_TIME;
    callbacks.after(
        time,
        () -> {
          if (run == focusRuns && hasStarted()) {
            lastFocusedAt = SystemClock.uptimeMillis();
            app.post(FOCUS, 1, null);
          }
        });
  }

  public void cancelFocus() {
    require(state != State.DISCONNECTED, "cancelAutoFocus failed");
    focusRuns++;
  }

  public void detectFaces() {
    require(hasStarted(), "start face detection failed");
  }

  /** {@code messages} are those that the app has callbacks for. */
  public void takePicture(int messages) {
    require(state == State.PREVIEW, "takePicture failed");
    Size size = parameters.pictureSize();
    Scene scene = new Scene(lens, parameters.rotation());
    if (!isRecording) {
      enter(State.CAPTURING);
    }
    callbacks.after(
        CAPTURE_TIME,
        () -> {
          if (state == State.CAPTURING) {
            enter(State.STOPPED);
          }
          if (state != State.DISCONNECTED) {
            app.post(SHUTTER, 0, null);
            app.post(RAW_PICTURE, 0, null);
            if ((messages & JPEG_PICTURE) != 0) {
              app.post(
                  JPEG_PICTURE,
                  0,
                  scene.bytes(ImageFormat.JPEG, size.getWidth(), size.getHeight()));
            }
          }
        });
  }

  public void setLocked(boolean locked) {
    isLocked = locked;
  }

  /** Returns false if a recorder cannot have the camera, since the app has not unlocked it. */
  public boolean startRecording() {
    isRecording = !isLocked && state != State.DISCONNECTED;
    if (isRecording) {
      enter(State.PREVIEW);
    }
    return isRecording;
  }

  public void stopRecording() {
    isRecording = false;
  }

  private boolean hasStarted() {
    return state == State.PREVIEW || state == State.CAPTURING;
  }

  private void enter(State next) {
    state = next;
    if (state == State.PREVIEW) {
      clock.hurry();
    } else {
      clock.stop();
    }
  }

  private void hurryIfNew() {
    if (wantsFrame && isPreviewing() && SystemClock.uptimeMillis() - lastGivenAt > LOOP_MILLIS) {
      clock.hurry();
    }
  }

  private void takeFrame() {
    Scene scene = new Scene(lens, 0);
    if (surface != null) {
      surface.queue(scene, SystemClock.uptimeNanos());
    }
    if (!wantsFrame || usesBuffers && buffers.isEmpty()) {
      return;
    }
    Size size = parameters.previewSize();
    byte[] frame = scene.bytes(parameters.previewFormat(), size.getWidth(), size.getHeight());
    byte[] buffer = usesBuffers ? buffers.remove() : new byte[frame.length];
    // Android passes null for a buffer that is too small.
    boolean fits = buffer.length >= frame.length;
    if (fits) {
      System.arraycopy(frame, 0, buffer, 0, frame.length);
    }
    wantsFrame = usesBuffers;
    lastGivenAt = SystemClock.uptimeMillis();
    app.post(PREVIEW_FRAME, 0, fits ? buffer : null);
  }

  private static void require(boolean condition, String failure) {
    if (!condition) {
      throw Refusal.of(new RuntimeException(failure));
    }
  }
}
