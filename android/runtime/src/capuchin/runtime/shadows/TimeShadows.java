package capuchin.runtime.shadows;

import android.os.Handler;
import android.os.Looper;
import android.os.MessageQueue;
import android.os.SystemClock;
import android.view.DisplayEventReceiver;
import android.view.DisplayEventReceiver.VsyncEventData;
import capuchin.hidden.Reflect;
import capuchin.jvm.AppProcess;
import capuchin.jvm.VirtualClock;
import capuchin.jvm.Work;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Puts Android's clocks, message queues and frames on virtual time. */
public final class TimeShadows {
  private TimeShadows() {}

  @Implements(SystemClock.class)
  public static final class ShadowSystemClock {
    @Implementation
    public static long uptimeMillis() {
      return VirtualClock.uptimeMillis();
    }

    @Implementation
    public static long uptimeNanos() {
      return VirtualClock.uptimeNanos();
    }

    @Implementation
    public static long elapsedRealtime() {
      return VirtualClock.uptimeMillis();
    }

    @Implementation
    public static long elapsedRealtimeNanos() {
      return VirtualClock.uptimeNanos();
    }

    @Implementation
    public static long currentThreadTimeMillis() {
      return VirtualClock.uptimeMillis();
    }

    @Implementation
    public static long currentTimeMicro() {
      return TimeUnit.MILLISECONDS.toMicros(VirtualClock.wallMillis());
    }
  }

  @Implements(MessageQueue.class)
  public static final class ShadowMessageQueue {
    private static final class Poller {
      final Thread thread = Thread.currentThread();
      volatile boolean woken;
      volatile boolean polling;
    }

    /** So that a handler that posts to itself without end still moves the clock. */
    private static final int MESSAGE_WORK = Work.QUANTUM / 20;

    private static final Map<Long, Poller> POLLERS = new ConcurrentHashMap<>();
    private static final AtomicLong LAST_ID = new AtomicLong();

    @Implementation
    public static long nativeInit() {
      long id = LAST_ID.incrementAndGet();
      Poller poller = new Poller();
      POLLERS.put(id, poller);
      ProcessResources.opened(poller, () -> nativeDestroy(id));
      return id;
    }

    @Implementation
    public static void nativeDestroy(long id) {
      ProcessResources.closed(POLLERS.remove(id));
    }

    /** It may return early, because the queue looks again. */
    @Implementation
    public static void nativePollOnce(long id, int timeoutMillis) {
      Poller poller = POLLERS.get(id);
      if (timeoutMillis == 0 || poller == null) {
        // Background work that is ready runs between two messages.
        Work.count(MESSAGE_WORK);
        AppProcess.yieldTurn();
        return;
      }
      // Android's poll does not heed an interrupt.
      boolean interrupted = Thread.interrupted();
      poller.polling = true;
      if (!poller.woken && timeoutMillis < 0) {
        LockSupport.park();
      } else if (!poller.woken) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(timeoutMillis));
      }
      poller.polling = false;
      poller.woken = false;
      if (interrupted) {
        poller.thread.interrupt();
      }
    }

    @Implementation
    public static void nativeWake(long id) {
      Poller poller = POLLERS.get(id);
      if (poller != null) {
        poller.woken = true;
        LockSupport.unpark(poller.thread);
      }
    }

    @Implementation
    public static boolean nativeIsPolling(long id) {
      Poller poller = POLLERS.get(id);
      return poller != null && poller.polling;
    }
  }

  /** A long animation drops frames, as on a slow phone, which saves most of its cost. */
  @Implements(DisplayEventReceiver.class)
  public static final class ShadowDisplayEventReceiver {
    private static final long FRAME_MILLIS = 16;
    private static final long SLOW_FRAME_MILLIS = 6 * FRAME_MILLIS;
    private static final int SMOOTH_FRAMES = 2;

    @RealObject private DisplayEventReceiver receiver;
    private Handler handler;
    private long lastFrame;
    private int framesInARow;
    private int frameCount;

    @Implementation
    public void scheduleVsync() {
      if (handler == null) {
        handler = Handler.createAsync(Looper.myLooper());
      }
      long now = SystemClock.uptimeMillis();
      framesInARow = now - lastFrame < FRAME_MILLIS ? framesInARow + 1 : 0;
      handler.postDelayed(
          this::beginFrame, framesInARow < SMOOTH_FRAMES ? FRAME_MILLIS : SLOW_FRAME_MILLIS);
    }

    @Implementation
    public VsyncEventData getLatestVsyncEventData() {
      long interval = TimeUnit.MILLISECONDS.toNanos(FRAME_MILLIS);
      long deadline = SystemClock.uptimeNanos() + interval;
      VsyncEventData data = Reflect.get(receiver, "mVsyncEventData");
      data.frameInterval = interval;
      data.frameTimelinesLength = 1;
      data.frameTimelines[0].vsyncId = frameCount;
      data.frameTimelines[0].deadline = deadline;
      data.frameTimelines[0].expectedPresentationTime = deadline;
      return data;
    }

    private void beginFrame() {
      lastFrame = SystemClock.uptimeMillis();
      receiver.onVsync(SystemClock.uptimeNanos(), 0, ++frameCount, getLatestVsyncEventData());
    }
  }
}
