package capuchin.jvm;

import capuchin.jvm.hotspot.RealThreads;

/**
 * Decides when an exception ends the process. On Android that is the default handler's job, and
 * crash reporters replace it; so an exception counts as soon as it is on its way there.
 */
public final class Crashes {
  private Crashes() {}

  /** The default handler that a new process has. */
  static final class KillApplicationHandler implements Thread.UncaughtExceptionHandler {
    @Override
    public void uncaughtException(Thread thread, Throwable error) {
      if (AppProcess.isAppThread()) {
        crash(thread, error);
      }
      System.err.print("Exception in thread \"" + thread.getName() + "\" ");
      error.printStackTrace();
    }
  }

  /** Stands in for {@code Thread.dispatchUncaughtException} on app threads. */
  public static void dispatch(Thread thread, Throwable error) {
    AppThread self = AppThread.current();
    if (self.scheduler.isKilled()) {
      return;
    }
    self.uncaught = error;
    try {
      Thread.UncaughtExceptionHandler own = RealThreads.ownHandler(thread);
      (own != null ? own : thread.getThreadGroup()).uncaughtException(thread, error);
    } catch (Throwable failure) {
      // The JVM would print what a handler throws, and unwinding is not worth printing.
      if (!self.scheduler.isKilled()) {
        throw failure;
      }
    }
  }

  /** Stands in for {@code ThreadGroup.uncaughtException}, which coroutines and RxJava call too. */
  public static void reachedGroup(ThreadGroup group, Thread thread, Throwable error) {
    crash(thread, error);
  }

  /** Stands in for {@code Runtime.exit} and {@code Runtime.halt} on app threads. */
  public static void exit(Runtime runtime, int status) {
    AppProcess.exit(status);
  }

  private static void crash(Thread thread, Throwable error) {
    AppThread self = AppThread.current();
    self.process.crash(self, thread, error);
  }
}
