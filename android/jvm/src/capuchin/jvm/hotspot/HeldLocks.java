package capuchin.jvm.hotspot;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;

/** Asks the JVM about the locks that have no hook: monitors and class initialisation. */
public final class HeldLocks {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private HeldLocks() {}

  public static boolean anyOnCurrentThread() {
    long[] self = {Thread.currentThread().threadId()};
    ThreadInfo info = THREADS.getThreadInfo(self, true, false)[0];
    return info.getLockedMonitors().length > 0 || isInitialisingClass(info.getStackTrace());
  }

  /** The real id of the thread whose monitor {@code blocked} waits for, or -1. */
  public static long blockerOf(Thread blocked) {
    ThreadInfo info = THREADS.getThreadInfo(blocked.threadId());
    return info == null || info.getThreadState() != Thread.State.BLOCKED
        ? -1
        : info.getLockOwnerId();
  }

  public static boolean isDeadlocked() {
    return THREADS.findMonitorDeadlockedThreads() != null;
  }

  /** Unlike {@code Thread.getStackTrace}, this cannot be overridden by the app. */
  public static StackTraceElement[] stackOf(Thread thread) {
    ThreadInfo info = THREADS.getThreadInfo(thread.threadId(), Integer.MAX_VALUE);
    return info == null ? new StackTraceElement[0] : info.getStackTrace();
  }

  public static boolean isInitialisingClass(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      if (frame.getMethodName().equals("<clinit>")) {
        return true;
      }
    }
    return false;
  }
}
