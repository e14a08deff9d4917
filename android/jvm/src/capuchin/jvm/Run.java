package capuchin.jvm;

/** One stretch in which the driver lets the app's threads run. Times are uptime milliseconds. */
final class Run {
  /** As a horizon: let time pass even when nothing waits for it. */
  static final long ENDLESS = Long.MAX_VALUE;

  final Thread driver = Thread.currentThread();
  final long horizon;
  final long end;
  final long workEnd;

  boolean stopRequested;

  /** Null while the run goes on. */
  volatile Outcome outcome;

  Run(long horizon, long end, long workEnd) {
    this.horizon = horizon;
    this.end = end;
    this.workEnd = workEnd;
  }

  /** Adds two numbers that are not negative, and stops at the largest. */
  static long saturatedSum(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }
}
