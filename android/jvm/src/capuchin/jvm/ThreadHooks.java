package capuchin.jvm;

import capuchin.jvm.AppThread.State;
import capuchin.jvm.hotspot.RealThreads;
import jdk.internal.misc.InnocuousThread;

/** What the patched {@code Thread} calls through a thread's life. */
public final class ThreadHooks {
  /** How long the starter of one thread too many waits for another to end. */
  private static final int FULL_MILLIS = 1000;

  private static final int FULL_POLL_MILLIS = 10;

  private ThreadHooks() {}

  /** Gives the thread its id now, since the app may read that before starting it. */
  public static void constructed(Thread thread) {
    AppThread creator = AppThread.current();
    if (creator != null && !belongsToJdk(thread)) {
      AppThread.attach(creator.process, thread);
    }
  }

  public static void start(Thread thread) {
    AppThread starter = AppThread.current();
    AppThread record = AppThread.of(thread);
    if (record != null && record.state != State.NEW) {
      throw new IllegalThreadStateException();
    }
    if (starter != null && !belongsToJdk(thread)) {
      starter.unwindIfKilled();
      awaitRoom(starter);
      starter.scheduler.start(AppThread.attach(starter.process, thread));
    } else {
      AppProcess.startOutside(thread);
    }
  }

  /** On a phone, the short-lived ones among the earlier threads would have run and ended. */
  private static void awaitRoom(AppThread starter) {
    for (int waited = 0;
        waited < FULL_MILLIS && starter.scheduler.isFull();
        waited += FULL_POLL_MILLIS) {
      Waits.pause(FULL_POLL_MILLIS);
    }
  }

  /** At the start of {@code Thread.run}, which subclasses need not call. */
  public static void running(Thread thread) {
    AppThread self = AppThread.current();
    if (self != null) {
      self.seedIdentityHashes();
    }
  }

  public static void exited(Thread thread) {
    AppThread self = AppThread.of(thread);
    if (self != null) {
      RealThreads.unpark(self.scheduler.endThread(self));
    }
  }

  /** Returns false if the JDK should do it. */
  public static boolean interrupt(Thread thread) {
    AppThread target = AppThread.of(thread);
    return target != null && target.scheduler.interrupt(target);
  }

  /** Returns false if the JDK should do it. */
  public static boolean yieldTurn() {
    AppProcess.yieldTurn();
    return AppProcess.isAppThread();
  }

  public static boolean isInterrupted(boolean real, Thread thread) {
    AppThread record = AppThread.of(thread);
    return real || (record != null && record.interruptPending);
  }

  public static boolean isAlive(boolean real, Thread thread) {
    AppThread record = AppThread.of(thread);
    return record == null ? real : record.state != State.NEW && record.state != State.ENDED;
  }

  public static Thread.State state(Thread.State real, Thread thread) {
    AppThread record = AppThread.of(thread);
    if (record == null) {
      return real;
    }
    return switch (record.state) {
      case NEW -> Thread.State.NEW;
      case READY, RUNNING -> Thread.State.RUNNABLE;
      case WAITING ->
          record.deadline == AppThread.NO_DEADLINE
              ? Thread.State.WAITING
              : Thread.State.TIMED_WAITING;
      case STALLED -> real;
      case ENDED -> Thread.State.TERMINATED;
    };
  }

  /** The id that the app sees. The real one must stay, since the JVM's monitors use it. */
  public static long id(Thread thread) {
    AppThread record = AppThread.of(thread);
    return record == null ? thread.threadId() : record.id;
  }

  /** Breaks a real wait, or closes the channel that the thread is blocked in. */
  static void interruptBlocked(AppThread thread) {
    if (!thread.suspended) {
      RealThreads.interruptWithChannel(thread.thread);
    }
  }

  /** The JDK starts its service threads on first use, and needs them after the process is gone. */
  private static boolean belongsToJdk(Thread thread) {
    return thread instanceof InnocuousThread || thread.isVirtual();
  }
}
