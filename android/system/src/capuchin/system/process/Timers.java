package capuchin.system.process;

import android.os.SystemClock;
import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** What the system does later, in virtual time. Unlike a Handler's, it outlives the process. */
public final class Timers {
  /** A task that has yet to run. */
  public record Timer(long uptimeMillis, long order, Runnable task) {}

  private final PriorityQueue<Timer> pending =
      new PriorityQueue<>(
          Comparator.comparingLong(Timer::uptimeMillis).thenComparingLong(Timer::order));
  private long count;
  private Thread runner;

  public synchronized Timer after(Duration delay, Runnable task) {
    Timer timer = new Timer(SystemClock.uptimeMillis() + delay.toMillis(), count++, task);
    pending.add(timer);
    LockSupport.unpark(runner);
    return timer;
  }

  public synchronized void cancel(Timer timer) {
    pending.remove(timer);
  }

  /** Runs the tasks as they fall due, until the calling thread's process is killed. */
  public void serve() {
    runner = Thread.currentThread();
    while (true) {
      Timer next = peek();
      long wait = next == null ? 0 : next.uptimeMillis() - SystemClock.uptimeMillis();
      if (next == null) {
        LockSupport.park();
      } else if (wait > 0) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(wait, Integer.MAX_VALUE)));
      } else {
        cancel(next);
        next.task().run();
      }
    }
  }

  private synchronized Timer peek() {
    return pending.peek();
  }
}
