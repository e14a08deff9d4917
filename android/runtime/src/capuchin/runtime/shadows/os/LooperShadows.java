package capuchin.runtime.shadows.os;

import android.os.Looper;
import android.os.Message;
import android.os.MessageQueue;
import android.os.SystemClock;
import android.view.DisplayEventReceiver;
import android.view.DisplayEventReceiver.VsyncEventData;
import capuchin.hidden.Reflect;
import capuchin.jvm.AppProcess;
import capuchin.jvm.Waits;
import capuchin.jvm.Work;
import capuchin.runtime.shadows.ProcessResources;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/**
 * Puts message queues and frames on virtual time.
 *
 * <p>Frames are most of an event's cost, so those that no message could notice are dropped. A frame
 * that has been asked for always comes before any message that is due a frame's time later.
 */
public final class LooperShadows {
  private static final long FRAME_MILLIS = 16;

  /** How long the first, second and later frames in a row may take while nothing else happens. */
  private static final long[] LONGEST_GAPS = {FRAME_MILLIS, 100, 250, 400};

  private static final Map<Long, Poller> POLLERS = new ConcurrentHashMap<>();

  private record Frame(Runnable begin, long earliest, long latest) {}

  private static final class Poller {
    final Thread thread = Thread.currentThread();
    volatile boolean woken;
    volatile boolean polling;
    Frame frame;

    /** {@code millis} is negative for no limit. Android's poll does not heed an interrupt. */
    void sleep(long millis) {
      boolean interrupted = Thread.interrupted();
      polling = true;
      if (!woken && millis < 0) {
        LockSupport.park();
      } else if (!woken && millis > 0) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
      }
      polling = false;
      // Android's wake leaves no permit. SQLite's pool spins if one cuts its wait short.
      Waits.dropPermit();
      woken = false;
      if (interrupted) {
        thread.interrupt();
      }
    }

    /** The queue's own timeout leaves out the messages that wait for this frame. */
    long millisToFrame() {
      Message next = Reflect.get(Looper.myQueue(), "mMessages");
      while (next != null && next.getTarget() == null) {
        next = Reflect.get(next, "next");
      }
      long wanted = next == null ? frame.latest() : next.getWhen();
      long due = Math.clamp(wanted, frame.earliest(), frame.latest());
      return Math.max(due - SystemClock.uptimeMillis(), 0);
    }

    void beginFrameIfAllowed() {
      Frame asked = frame;
      if (asked != null && SystemClock.uptimeMillis() >= asked.earliest()) {
        frame = null;
        asked.begin().run();
      }
    }
  }

  private LooperShadows() {}

  @Implements(MessageQueue.class)
  public static final class ShadowMessageQueue {
    /** For posting one, and for taking it, so that an endless flood of them moves the clock. */
    private static final int MESSAGE_WORK = Work.QUANTUM / 20;

    private static final AtomicLong LAST_ID = new AtomicLong();

    /** Frames are timed by the next message, which only the list of the older queue shows. */
    @Implementation(minSdk = 37)
    public static boolean computeUseDeliQueue(boolean wanted) {
      return false;
    }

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

    @Filter(order = Filter.Order.AFTER)
    public static void enqueueMessage(Message message, long when) {
      PendingWork.posted(message, when);
      Work.count(MESSAGE_WORK);
    }

    /** It may return early, because the queue looks again. */
    @Implementation
    public static void nativePollOnce(long id, int timeoutMillis) {
      AppProcess.noteResponsive();
      Poller poller = POLLERS.get(id);
      if (timeoutMillis == 0 || poller == null) {
        // Background work that is ready runs between two messages.
        Work.count(MESSAGE_WORK);
        AppProcess.yieldTurn();
      } else if (poller.frame == null) {
        poller.sleep(timeoutMillis);
      } else {
        long toFrame = poller.millisToFrame();
        poller.sleep(timeoutMillis < 0 ? toFrame : Math.min(toFrame, timeoutMillis));
      }
      if (poller != null) {
        poller.beginFrameIfAllowed();
      }
    }

    @Implementation
    public static void nativeWake(long id) {
      Poller poller = POLLERS.get(id);
      if (poller != null) {
        poller.woken = true;
        if (poller.polling) {
          LockSupport.unpark(poller.thread);
        }
      }
    }

    @Implementation
    public static boolean nativeIsPolling(long id) {
      Poller poller = POLLERS.get(id);
      return poller != null && poller.polling;
    }
  }

  @Implements(DisplayEventReceiver.class)
  public static final class ShadowDisplayEventReceiver {
    @RealObject private DisplayEventReceiver receiver;
    private long lastFrame;
    private int framesInARow;
    private int frameCount;

    /** The choreographer calls it on its own thread. */
    @Implementation
    public void scheduleVsync() {
      long now = SystemClock.uptimeMillis();
      framesInARow = now - lastFrame < FRAME_MILLIS ? framesInARow + 1 : 0;
      long gap = LONGEST_GAPS[Math.min(framesInARow, LONGEST_GAPS.length - 1)];
      Poller poller = POLLERS.get(Reflect.<Long>get(Looper.myQueue(), "mPtr"));
      if (poller != null) {
        poller.frame = new Frame(this::beginFrame, now + FRAME_MILLIS, now + gap);
      }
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

    /** The frame's message is dated a little back, to come before the one that has fallen due. */
    private void beginFrame() {
      lastFrame = SystemClock.uptimeMillis();
      long began = TimeUnit.MILLISECONDS.toNanos(lastFrame - 1);
      receiver.onVsync(began, 0, ++frameCount, getLatestVsyncEventData());
    }
  }
}
