package capuchin.runtime.shadows.media;

import android.Manifest;
import android.media.MediaRecorder;
import android.os.Handler;
import android.system.ErrnoException;
import android.system.Os;
import android.util.Size;
import android.view.Surface;
import capuchin.hidden.Reflect;
import capuchin.runtime.media.MediaFile;
import capuchin.runtime.media.Playhead;
import capuchin.runtime.media.camera.LegacyCamera;
import capuchin.runtime.media.surface.BufferQueue;
import capuchin.runtime.media.surface.DisplayQueue;
import capuchin.runtime.media.surface.Producer;
import capuchin.system.binder.Refusal;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** The state machine of Android's native recorder. A recording is an MP4 file without samples. */
@Implements(MediaRecorder.class)
public final class ShadowMediaRecorder {
  private enum State {
    IDLE,
    INITIALIZED,
    CONFIGURED,
    PREPARED,
    RECORDING,
    RELEASED
  }

  /** A recording that stops sooner has no data yet. */
  private static final int SHORTEST_MILLIS = 50;

  private static final Size DEFAULT_SIZE = new Size(176, 144);
  private static final int NONE = -1;
  private static final int EVENT_INFO = 2;

  @RealObject private MediaRecorder recorder;
  private final Playhead head = new Playhead();
  private final Runnable announceLimit =
      () ->
          Reflect.call(
              MediaRecorder.class,
              "postEventFromNative",
              new WeakReference<>(recorder),
              EVENT_INFO,
              MediaRecorder.MEDIA_RECORDER_INFO_MAX_DURATION_REACHED,
              0,
              null);
  private State state = State.IDLE;
  private boolean hasAudio;
  private int videoSource = NONE;
  private boolean encodesAudio;
  private boolean encodesVideo;
  private int maxMillis;
  private Size videoSize = DEFAULT_SIZE;
  private BufferQueue frames;
  private LegacyCamera camera;
  private FileDescriptor output;

  @Implementation
  public void setCamera(@ClassName("android.hardware.Camera") Object source) {
    if (source == null) {
      throw Refusal.of(new NullPointerException("camera object is a NULL pointer"));
    }
    require(true, State.IDLE);
    camera = CameraShadows.connectionOf(source);
  }

  @Implementation
  public void setAudioSource(int source) {
    require(!hasAudio, State.IDLE, State.INITIALIZED);
    if (!AudioSessions.mayRecord()) {
      throw Refusal.of(new RuntimeException("setAudioSource failed."));
    }
    hasAudio = true;
    state = State.INITIALIZED;
  }

  @Implementation
  public void setVideoSource(int source) {
    require(videoSource == NONE, State.IDLE, State.INITIALIZED);
    if (films(source) && !AudioSessions.isGranted(Manifest.permission.CAMERA)) {
      throw Refusal.of(new RuntimeException("setVideoSource failed."));
    }
    videoSource = source;
    state = State.INITIALIZED;
  }

  @Implementation
  public void setOutputFormat(int format) {
    require(true, State.INITIALIZED);
    state = State.CONFIGURED;
  }

  @Implementation
  public void setAudioEncoder(int encoder) {
    require(hasAudio && !encodesAudio, State.CONFIGURED);
    encodesAudio = true;
  }

  @Implementation
  public void setVideoEncoder(int encoder) {
    require(videoSource != NONE && !encodesVideo, State.CONFIGURED);
    encodesVideo = true;
  }

  @Implementation
  public void setVideoSize(int width, int height) {
    require(videoSource != NONE, State.CONFIGURED);
    videoSize = new Size(width, height);
  }

  @Implementation
  public void setVideoFrameRate(int rate) {
    require(videoSource != NONE, State.CONFIGURED);
  }

  @Implementation
  public void setMaxDuration(int millis) {
    maxMillis = millis;
  }

  @Implementation(methodName = "_setOutputFile")
  public void setOutput(FileDescriptor file) throws IOException {
    require(output == null, State.CONFIGURED);
    try {
      output = Os.dup(file);
    } catch (ErrnoException e) {
      throw Refusal.of(new IOException("setOutputFile failed."));
    }
  }

  @Implementation(methodName = "_prepare")
  public void prepare() {
    require(hasAudio == encodesAudio && (videoSource != NONE) == encodesVideo, State.CONFIGURED);
    if (frames == null) {
      frames = DisplayQueue.forEncoder();
    }
    frames.resize(videoSize.getWidth(), videoSize.getHeight());
    state = State.PREPARED;
  }

  @Implementation(methodName = "native_setInputSurface")
  public void setInputSurface(Surface persistent) {
    frames = Producer.queueOf(persistent);
  }

  @Implementation
  public Surface getSurface() {
    require(videoSource == MediaRecorder.VideoSource.SURFACE, State.PREPARED, State.RECORDING);
    return Producer.surfaceFor(frames);
  }

  @Implementation
  public void start() throws ErrnoException, IOException {
    require(true, State.PREPARED);
    if (films(videoSource) && camera != null && !camera.startRecording()) {
      throw Refusal.of(new RuntimeException("start failed."));
    }
    // As on a phone, a recording that is never stopped leaves a header that cannot be played.
    byte[] file = MediaFile.emptyMp4(0, videoSize);
    Os.write(output, file, 0, headerLength(file));
    state = State.RECORDING;
    head.moveTo(0);
    resume();
  }

  @Implementation
  public void pause() {
    require(true, State.RECORDING);
    hold();
  }

  @Implementation
  public void resume() {
    require(true, State.RECORDING);
    hold();
    head.setSpeed(1);
    if (maxMillis > 0) {
      Handler.getMain().postDelayed(announceLimit, head.millisUntil(maxMillis));
    }
  }

  @Implementation
  public void stop() throws ErrnoException, IOException {
    require(true, State.RECORDING);
    int millis = (int) Math.min(head.position(), maxMillis > 0 ? maxMillis : Integer.MAX_VALUE);
    if (head.position() < SHORTEST_MILLIS) {
      reset();
      throw Refusal.of(new RuntimeException("stop failed."));
    }
    byte[] file = MediaFile.emptyMp4(millis, encodesVideo ? videoSize : new Size(0, 0));
    Os.write(output, file, headerLength(file), file.length - headerLength(file));
    reset();
  }

  private static int headerLength(byte[] mp4) {
    return ByteBuffer.wrap(mp4).getInt();
  }

  @Implementation(methodName = "native_reset")
  public void reset() throws ErrnoException {
    require(state != State.RELEASED, state);
    hold();
    if (output != null) {
      Os.close(output);
    }
    if (camera != null) {
      camera.stopRecording();
    }
    camera = null;
    output = null;
    hasAudio = false;
    encodesAudio = false;
    encodesVideo = false;
    videoSource = NONE;
    maxMillis = 0;
    videoSize = DEFAULT_SIZE;
    frames = null;
    state = State.IDLE;
  }

  @Implementation
  public void release() throws ErrnoException {
    if (state != State.RELEASED) {
      reset();
      state = State.RELEASED;
    }
  }

  /** The room is silent. */
  @Implementation
  public int getMaxAmplitude() {
    require(state != State.RELEASED, state);
    return 0;
  }

  private static boolean films(int source) {
    return source != NONE && source != MediaRecorder.VideoSource.SURFACE;
  }

  private void hold() {
    head.setSpeed(0);
    Handler.getMain().removeCallbacks(announceLimit);
  }

  private void require(boolean condition, State... allowed) {
    if (!condition || !Arrays.asList(allowed).contains(state)) {
      throw Refusal.of(new IllegalStateException());
    }
  }
}
