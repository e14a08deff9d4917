package capuchin.jvm;

import capuchin.jvm.hotspot.HeldLocks;
import capuchin.jvm.hotspot.RealThreads;
import java.util.List;

/**
 * What the driver does during a run: it watches for a thread that blocks where there is no hook,
 * and passes the turn on. It asks the kernel whether the thread sleeps, so that a loaded machine
 * does not change the order of turns.
 */
final class Watchdog {
  private static final long MILLI = 1_000_000;
  private static final long POLL_NANOS = MILLI;
  private static final int POLLS_PER_KERNEL_CHECK = 4;

  /** Most apps never stall, and each poll takes the core from them. */
  private static final long RELAXED_POLL_NANOS = 5 * MILLI;

  /** For a thread that waits for a pipe, a socket or another thread's class initialiser. */
  private static final long SHORT_GRACE = 8 * MILLI;

  /** For native code, which mostly waits for a helper of its own and comes back by itself. */
  private static final long NATIVE_GRACE = 300 * MILLI;

  private static final long NATIVE_GRACE_WHEN_ALONE = 2_000 * MILLI;

  /** How long a thread that runs out of turn may take to reach its next hook. */
  private static final long SETTLING_LIMIT = 1_000 * MILLI;

  private static final long SETTLING_POLL_NANOS = 50_000;

  /** Real time in which the app computed, or the engine did, is no time that a server took. */
  private static final long LONGEST_PACED_MILLIS = 5;

  /** Half of the time after which the engine drops a silent worker. */
  private static final long SUSPICIOUS_RUN = 30_000 * MILLI;

  private final Scheduler scheduler;
  private final CpuWatch cpu;
  private long watchedTurn = -1;
  private int polls;
  private boolean hasSeenStall;
  private boolean asleep;
  private long asleepSince;
  private long pacedUntil = System.nanoTime();

  Watchdog(Scheduler scheduler) {
    this.scheduler = scheduler;
    this.cpu = new CpuWatch(scheduler);
  }

  /** Returns the outcome, or null if there is none within {@code realNanos}. */
  Outcome supervise(Run run, long realNanos) {
    long start = System.nanoTime();
    boolean isLogged = false;
    cpu.startRun();
    RealThreads.unpark(scheduler.begin(run));
    while (run.outcome == null) {
      long elapsed = System.nanoTime() - start;
      if (elapsed > realNanos || cannotUnwind()) {
        scheduler.abandonRun();
        scheduler.threads().forEach(thread -> logStack(thread, "cannot be stopped"));
        break;
      }
      if (elapsed > SUSPICIOUS_RUN && !isLogged) {
        isLogged = true;
        scheduler.threads().stream()
            .filter(thread -> thread.mustAnswer || thread == scheduler.running())
            .forEach(thread -> logStack(thread, "is slow to answer"));
      }
      if (scheduler.running() == null) {
        settle();
        RealThreads.unpark(dispatch());
      }
      if (run.outcome == null) {
        RealThreads.park(hasSeenStall ? POLL_NANOS : RELAXED_POLL_NANOS);
        watchRunningThread();
        cpu.look(run);
      }
    }
    return run.outcome;
  }

  private Thread dispatch() {
    ServerWaits.Pace pace = ServerWaits.paceFor(scheduler.stalledThreads());
    if (pace == ServerWaits.Pace.FREE) {
      return scheduler.dispatchSettled();
    }
    long millis = (System.nanoTime() - pacedUntil) / MILLI;
    pacedUntil += millis * MILLI;
    return scheduler.dispatchPaced(
        Math.min(millis, LONGEST_PACED_MILLIS), pace == ServerWaits.Pace.ASKING);
  }

  /** Nothing gets a thread out of a deadlock of monitors, or out of a loop without a hook. */
  private boolean cannotUnwind() {
    if (!scheduler.isKilled() || scheduler.running() != null) {
      return false;
    }
    List<AppThread> stalled = scheduler.stalledThreads();
    return !stalled.isEmpty()
        && (stalled.stream().anyMatch(thread -> thread.runaway) || HeldLocks.isDeadlocked());
  }

  private static void logStack(AppThread thread, String trouble) {
    System.err.println("The app's thread " + thread.thread.getName() + " " + trouble);
    for (StackTraceElement frame : HeldLocks.stackOf(thread.thread)) {
      System.err.println("\tat " + frame);
    }
  }

  private void watchRunningThread() {
    long turn = scheduler.turns();
    AppThread thread = scheduler.running();
    if (turn != watchedTurn) {
      watchedTurn = turn;
      polls = 0;
      asleep = false;
    }
    if (thread != null && (isBlockedByAppThread(thread) || hasOversleptGrace(thread))) {
      hasSeenStall = true;
      thread.isInNetworkCall =
          Phone.isNetworkAllowed() && ServerWaits.isNetworkCall(HeldLocks.stackOf(thread.thread));
      scheduler.declareStalled(turn);
    }
  }

  /** An owner that still runs is about to release the monitor, or to suspend. */
  private boolean isBlockedByAppThread(AppThread thread) {
    if (RealThreads.state(thread.thread) != Thread.State.BLOCKED || polls == 0) {
      return false;
    }
    long blocker = HeldLocks.blockerOf(thread.thread);
    for (AppThread other : scheduler.threads()) {
      if (other != thread && other.thread.threadId() == blocker) {
        return RealThreads.isAsleep(other.kernelId)
            && HeldLocks.blockerOf(thread.thread) == blocker;
      }
    }
    return false;
  }

  private boolean hasOversleptGrace(AppThread thread) {
    if (++polls % POLLS_PER_KERNEL_CHECK != 0) {
      return false;
    }
    boolean wasAsleep = asleep;
    asleep = thread.kernelId != 0 && !thread.keepsTurn && RealThreads.isAsleep(thread.kernelId);
    if (!asleep || !wasAsleep) {
      asleepSince = System.nanoTime();
      return false;
    }
    long slept = System.nanoTime() - asleepSince;
    return slept >= (scheduler.hasReadyThreads() ? NATIVE_GRACE : NATIVE_GRACE_WHEN_ALONE)
        || (slept >= SHORT_GRACE && waitsForOthers(thread));
  }

  private boolean waitsForOthers(AppThread thread) {
    StackTraceElement[] stack = HeldLocks.stackOf(thread.thread);
    if (stack.length > 0 && stack[0].isNativeMethod() && blocksForOthers(stack[0])) {
      return true;
    }
    for (AppThread other : scheduler.threads()) {
      if (other != thread && HeldLocks.isInitialisingClass(HeldLocks.stackOf(other.thread))) {
        return true;
      }
    }
    return false;
  }

  private static boolean blocksForOthers(StackTraceElement nativeFrame) {
    String method = nativeFrame.getMethodName();
    return "java.base".equals(nativeFrame.getModuleName())
        && List.of("read", "write", "poll", "wait", "accept", "receive", "lock").stream()
            .anyMatch(method::startsWith);
  }

  /** Waits until each stalled thread is still blocked or has queued up again. */
  private void settle() {
    long start = System.nanoTime();
    while (!isSettled() && System.nanoTime() - start < SETTLING_LIMIT) {
      RealThreads.park(SETTLING_POLL_NANOS);
    }
  }

  private boolean isSettled() {
    List<AppThread> stalled = scheduler.stalledThreads();
    for (AppThread thread : stalled) {
      boolean blocked =
          RealThreads.state(thread.thread) == Thread.State.BLOCKED
              ? isBlockedByOther(thread)
              : RealThreads.isAsleep(thread.kernelId);
      if (!blocked && !thread.runaway) {
        return false;
      }
    }
    return scheduler.stalledThreads().size() == stalled.size();
  }

  private static boolean isBlockedByOther(AppThread thread) {
    long blocker = HeldLocks.blockerOf(thread.thread);
    return blocker != -1 && blocker != thread.thread.threadId();
  }
}
