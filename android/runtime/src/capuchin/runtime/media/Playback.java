package capuchin.runtime.media;

import android.media.MediaPlayer;
import android.os.Handler;
import capuchin.hidden.Reflect;
import capuchin.system.binder.Refusal;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Arrays;

/**
 * The state machine of Android's native player. Setting a source or preparing in the wrong state
 * throws; any other call in the wrong state reports an error to the listener.
 */
public final class Playback {
  private enum State {
    IDLE,
    INITIALIZED,
    PREPARING,
    PREPARED,
    STARTED,
    PAUSED,
    STOPPED,
    COMPLETED,
    ERROR,
    RELEASED
  }

  private static final int EVENT_PREPARED = 1;
  private static final int EVENT_COMPLETED = 2;
  private static final int EVENT_SOUGHT = 4;
  private static final int EVENT_VIDEO_SIZE = 5;
  private static final int EVENT_ERROR = 100;
  private static final int EVENT_INFO = 200;
  private static final int INVALID_OPERATION = -38;
  private static final int UNKNOWN_ERROR = Integer.MIN_VALUE;
  private static final long PREPARE_MILLIS = 30;

  private final MediaPlayer player;
  private final Playhead head = new Playhead();
  private final Runnable catchUp = this::catchUp;
  private final Runnable finishPreparing = this::finishPreparing;
  private State state = State.IDLE;

  /** Null for a source that cannot be played, which shows only when it is prepared. */
  private MediaFile file;

  private MediaPlayer next;
  private boolean looping;
  private float speed = 1;

  public Playback(MediaPlayer player) {
    this.player = player;
  }

  public void setSource(MediaFile source) {
    require(State.IDLE, State.ERROR);
    file = source;
    state = State.INITIALIZED;
  }

  public void prepare() throws IOException {
    require(State.INITIALIZED, State.STOPPED);
    if (file == null) {
      state = State.ERROR;
      throw Refusal.of(new IOException("Prepare failed.: status=0x1"));
    }
    finishPreparing();
  }

  public void prepareAsync() {
    require(State.INITIALIZED, State.STOPPED);
    state = State.PREPARING;
    events().postDelayed(finishPreparing, PREPARE_MILLIS);
  }

  public void start() {
    if (isIn(State.STARTED) || !allows(State.PREPARED, State.PAUSED, State.COMPLETED)) {
      return;
    }
    if (head.position() >= file.millis()) {
      head.moveTo(0);
    }
    if (state == State.PREPARED && file.hasVideo()) {
      post(EVENT_INFO, MediaPlayer.MEDIA_INFO_VIDEO_RENDERING_START, 0);
    }
    enter(State.STARTED);
  }

  public void pause() {
    if (!isIn(State.PAUSED, State.COMPLETED) && allows(State.STARTED)) {
      enter(State.PAUSED);
    }
  }

  public void stop() {
    if (allows(State.PREPARED, State.STARTED, State.PAUSED, State.COMPLETED, State.STOPPED)) {
      enter(State.STOPPED);
    }
  }

  public void seekTo(long millis) {
    if (allows(State.PREPARED, State.STARTED, State.PAUSED, State.COMPLETED)) {
      head.moveTo(Math.clamp(millis, 0, file.millis()));
      enter(state);
      post(EVENT_SOUGHT, 0, 0);
    }
  }

  public int duration() {
    return allows(State.PREPARED, State.STARTED, State.PAUSED, State.COMPLETED, State.STOPPED)
        ? file.millis()
        : 0;
  }

  public int position() {
    return isIn(State.IDLE, State.ERROR) ? 0 : (int) head.position();
  }

  public boolean isPlaying() {
    return isIn(State.STARTED);
  }

  /** Null until the player is prepared. */
  public MediaFile prepared() {
    return isIn(State.IDLE, State.INITIALIZED, State.PREPARING, State.ERROR) ? null : file;
  }

  public boolean isLooping() {
    requireAlive();
    return looping;
  }

  public void setLooping(boolean loop) {
    requireAlive();
    looping = loop;
    enter(state);
  }

  public void setNext(MediaPlayer following) {
    requireAlive();
    next = following;
  }

  public float speed() {
    requireAlive();
    return speed;
  }

  /** As on Android, a speed starts a prepared player, and a speed of 0 pauses it. */
  public void setSpeed(float newSpeed) {
    requireAlive();
    if (newSpeed > 0) {
      speed = newSpeed;
      if (isIn(State.PREPARED, State.PAUSED, State.COMPLETED)) {
        start();
      }
      enter(state);
    } else if (isPlaying()) {
      pause();
    }
  }

  public void reset() {
    requireAlive();
    looping = false;
    next = null;
    file = null;
    speed = 1;
    enter(State.IDLE);
    head.moveTo(0);
  }

  public void release() {
    enter(State.RELEASED);
  }

  public void requireAlive() {
    if (state == State.RELEASED) {
      throw Refusal.of(new IllegalStateException());
    }
    catchUp();
  }

  private void finishPreparing() {
    if (file == null) {
      fail(MediaPlayer.MEDIA_ERROR_UNKNOWN, UNKNOWN_ERROR);
      return;
    }
    head.moveTo(0);
    enter(State.PREPARED);
    post(EVENT_VIDEO_SIZE, file.width(), file.height());
    post(EVENT_PREPARED, 0, 0);
  }

  /** Every call begins with this, so playback ends on time even while the looper is busy. */
  private void catchUp() {
    if (state != State.STARTED || head.position() < file.millis()) {
      return;
    }
    if (looping) {
      head.moveTo(head.position() % Math.max(file.millis(), 1));
      return;
    }
    enter(State.COMPLETED);
    head.moveTo(file.millis());
    if (next != null && Reflect.<Long>get(next, "mNativeContext") != 0) {
      post(next, EVENT_INFO, MediaPlayer.MEDIA_INFO_STARTED_AS_NEXT, 0);
    }
    post(EVENT_COMPLETED, 0, 0);
  }

  private void enter(State newState) {
    state = newState;
    head.setSpeed(state == State.STARTED ? speed : 0);
    events().removeCallbacks(catchUp);
    if (state != State.PREPARING) {
      events().removeCallbacks(finishPreparing);
    }
    if (state == State.STARTED && !looping) {
      events().postDelayed(catchUp, head.millisUntil(file.millis()) + 1);
    }
  }

  private boolean isIn(State... states) {
    requireAlive();
    return Arrays.asList(states).contains(state);
  }

  private void require(State... states) {
    if (!isIn(states)) {
      throw Refusal.of(new IllegalStateException());
    }
  }

  private boolean allows(State... states) {
    boolean allowed = isIn(states);
    if (!allowed) {
      fail(INVALID_OPERATION, 0);
    }
    return allowed;
  }

  private void fail(int what, int extra) {
    // Without a source, only the first error is reported.
    boolean isNews = state != State.ERROR || file != null;
    enter(State.ERROR);
    if (isNews) {
      post(EVENT_ERROR, what, extra);
    }
  }

  private Handler events() {
    return Reflect.get(player, "mEventHandler");
  }

  private void post(int event, int first, int second) {
    post(player, event, first, second);
  }

  private static void post(MediaPlayer to, int event, int first, int second) {
    Reflect.call(
        MediaPlayer.class,
        "postEventFromNative",
        new WeakReference<>(to),
        event,
        first,
        second,
        null);
  }
}
