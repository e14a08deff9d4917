package capuchin.jvm;

import capuchin.jvm.AppThread.Wait;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** Java's ways to wait: virtual on app threads, real on the others. */
public final class Waits {
  private static final long FOREVER = Long.MAX_VALUE;
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** The monitors that threads outside the app wait in, which need a real notify. */
  private static final List<Object> awaitedOutside = new ArrayList<>();

  private Waits() {}

  /** Stands in for {@code Unsafe.park}. */
  public static void park(Unsafe unsafe, boolean absolute, long time) {
    AppThread self = AppThread.current();
    if (self == null) {
      unsafe.park(absolute, time);
    } else if (absolute) {
      long now = VirtualClock.wallMillis();
      await(self, Wait.PARK, null, time > now ? time - now : 0);
    } else if (time >= 0) {
      await(self, Wait.PARK, null, time == 0 ? FOREVER : Math.ceilDiv(time, NANOS_PER_MILLI));
    }
  }

  /** Stands in for {@code Unsafe.unpark}. */
  public static void unpark(Unsafe unsafe, Object thread) {
    AppThread target = thread == null ? null : AppThread.of((Thread) thread);
    if (target == null) {
      unsafe.unpark(thread);
    } else {
      target.scheduler.unpark(target);
    }
  }

  /** Forgets an unpark of the calling app thread that came when it was not parked. */
  public static void dropPermit() {
    AppThread self = AppThread.current();
    if (self != null) {
      self.scheduler.dropPermit(self);
    }
  }

  /** Stands in for {@code sun.misc.Unsafe.park}, which desugared libraries call. */
  public static void park(sun.misc.Unsafe unused, boolean absolute, long time) {
    park(Unsafe.getUnsafe(), absolute, time);
  }

  public static void unpark(sun.misc.Unsafe unused, Object thread) {
    unpark(Unsafe.getUnsafe(), thread);
  }

  /** Only for app threads. */
  public static void sleepNanos(long nanos) throws InterruptedException {
    await(AppThread.current(), Wait.SLEEP, null, Math.ceilDiv(nanos, NANOS_PER_MILLI));
    throwIfInterrupted();
  }

  /** Only for app threads. An interrupt cuts it short, and stays set. */
  public static void pause(long millis) {
    await(AppThread.current(), Wait.SLEEP, null, millis);
  }

  /** Returns false, having done nothing, unless one app thread joins another. */
  public static boolean join(Thread thread, long millis) throws InterruptedException {
    AppThread self = AppThread.current();
    AppThread target = AppThread.of(thread);
    if (self == null || target == null || millis < 0) {
      return false;
    }
    if (thread.isAlive()) {
      await(self, Wait.JOIN, target, millis == 0 ? FOREVER : millis);
      if (thread.isAlive()) {
        throwIfInterrupted();
      }
    }
    return true;
  }

  public static void monitorWait(Object monitor) throws InterruptedException {
    monitorWait(monitor, 0);
  }

  public static void monitorWait(Object monitor, long millis, int nanos)
      throws InterruptedException {
    if (nanos < 0 || nanos >= NANOS_PER_MILLI) {
      throw new IllegalArgumentException("nanosecond timeout value out of range");
    }
    monitorWait(monitor, nanos > 0 && millis >= 0 ? Run.saturatedSum(millis, 1) : millis);
  }

  public static void monitorWait(Object monitor, long millis) throws InterruptedException {
    AppThread self = AppThread.current();
    if (self == null || millis < 0 || !Thread.holdsLock(monitor)) {
      waitInRealTime(monitor, millis);
      return;
    }
    await(self, Wait.MONITOR, monitor, millis == 0 ? FOREVER : millis);
    throwIfInterrupted();
  }

  public static void monitorNotify(Object monitor) {
    if (!notifyAppThreads(monitor, false)) {
      monitor.notify();
    }
  }

  public static void monitorNotifyAll(Object monitor) {
    if (!notifyAppThreads(monitor, true) || isAwaitedOutside(monitor)) {
      monitor.notifyAll();
    }
  }

  /** What every wait and yield does first. */
  static void prepare(AppThread self) {
    if (Work.charge(Work.HAND_OVER) || self.state == AppThread.State.STALLED) {
      self.scheduler.checkIn(self);
    }
    self.seedIdentityHashes();
  }

  private static void await(AppThread self, Wait wait, Object awaited, long millis) {
    prepare(self);
    if (millis == 0) {
      self.scheduler.yieldTurn(self);
    } else {
      self.scheduler.await(self, wait, awaited, millis);
    }
    self.unwindIfKilled();
  }

  private static void throwIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  private static boolean notifyAppThreads(Object monitor, boolean all) {
    AppProcess process = AppProcess.alive();
    return Thread.holdsLock(monitor)
        && process != null
        && process.scheduler.wakeWaiters(Wait.MONITOR, monitor, all);
  }

  private static void waitInRealTime(Object monitor, long millis) throws InterruptedException {
    synchronized (awaitedOutside) {
      awaitedOutside.add(monitor);
    }
    try {
      monitor.wait(millis);
    } finally {
      synchronized (awaitedOutside) {
        awaitedOutside.remove(outsideIndexOf(monitor));
      }
    }
  }

  private static boolean isAwaitedOutside(Object monitor) {
    synchronized (awaitedOutside) {
      return outsideIndexOf(monitor) >= 0;
    }
  }

  /** By identity: a monitor's equals is the app's code. */
  private static int outsideIndexOf(Object monitor) {
    int index = awaitedOutside.size() - 1;
    while (index >= 0 && awaitedOutside.get(index) != monitor) {
      index--;
    }
    return index;
  }
}
