package capuchin.runtime.shadows.media;

import android.media.MediaRecorder;
import android.os.Handler;
import android.system.ErrnoException;
import android.system.Os;
import android.view.Surface;
import capuchin.hidden.Reflect;
import capuchin.jvm.Limits;
import capuchin.runtime.media.CanvasSurface;
import capuchin.runtime.media.MediaFile;
import capuchin.runtime.media.Playhead;
import capuchin.system.binder.Refusal;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Arrays;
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
  private FileDescriptor output;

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
    state = State.PREPARED;
  }

  @Implementation
  public Surface getSurface() {
    require(videoSource == MediaRecorder.VideoSource.SURFACE, State.PREPARED, State.RECORDING);
    CanvasSurface surface = new CanvasSurface();
    surface.allocate(1, 1);
    return surface;
  }

  @Implementation
  public void start() {
    require(true, State.PREPARED);
    if (videoSource != NONE && videoSource != MediaRecorder.VideoSource.SURFACE) {
      throw Limits.mark(new RuntimeException("start failed."), CameraShadows.LIMIT);
    }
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
    byte[] file = MediaFile.emptyMp4(millis);
    Os.write(output, file, 0, file.length);
    reset();
  }

  @Implementation(methodName = "native_reset")
  public void reset() throws ErrnoException {
    require(state != State.RELEASED, state);
    hold();
    if (output != null) {
      Os.close(output);
    }
    output = null;
    hasAudio = false;
    encodesAudio = false;
    encodesVideo = false;
    videoSource = NONE;
    maxMillis = 0;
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
