package capuchin.jvm;

import java.util.concurrent.TimeUnit;

/**
 * The phone's clock. It moves in whole milliseconds, and only when the scheduler moves it. Any
 * thread may read it; on an app thread a reading counts as work, so a loop that polls it ends.
 */
public final class VirtualClock {
  /** An hour since boot, so that "long ago" can be written as zero. */
  private static final long FIRST_UPTIME_MILLIS = 3_600_000;

  /** Wednesday 2025-06-11, 10:00:00 UTC. */
  private static final long FIRST_WALL_MILLIS = 1_749_636_000_000L;

  private static final int NANOS_PER_MILLI = 1_000_000;

  private static volatile long uptime = FIRST_UPTIME_MILLIS;
  private static volatile long firstWall = FIRST_WALL_MILLIS;
  private static int readingsThisMilli;
  private static int processesStarted;
  private static volatile int installs;

  private VirtualClock() {}

  public static long uptimeMillis() {
    Work.countClockReading();
    return uptime;
  }

  public static long uptimeNanos() {
    return TimeUnit.MILLISECONDS.toNanos(uptimeMillis());
  }

  public static long wallMillis() {
    return uptimeMillis() - FIRST_UPTIME_MILLIS + firstWall;
  }

  /**
   * The app's {@code System.nanoTime}. Readings differ, since apps use them as keys and divisors.
   */
  public static long distinctNanos() {
    long nanos = uptimeNanos();
    if (readingsThisMilli < NANOS_PER_MILLI - 1 && AppThread.current() != null) {
      readingsThisMilli++;
    }
    return nanos + readingsThisMilli;
  }

  /**
   * Goes back to the fixed date, for a fresh install. No process may be alive. With the host's
   * network it takes the host's date, at which servers' certificates are valid.
   */
  public static void reset() {
    AppProcess.requireNoneAlive();
    uptime = FIRST_UPTIME_MILLIS;
    firstWall = Phone.isNetworkAllowed() ? System.currentTimeMillis() : FIRST_WALL_MILLIS;
    readingsThisMilli = 0;
    processesStarted = 0;
    installs++;
  }

  /** Changes with every {@link #reset}. */
  public static int installNumber() {
    return installs;
  }

  /** The uptime in milliseconds, without counting work. */
  static long now() {
    return uptime;
  }

  static void advanceTo(long uptimeMillis) {
    if (uptimeMillis > uptime) {
      readingsThisMilli = 0;
      uptime = uptimeMillis;
    }
  }

  /** Numbers the processes since the last reset. */
  static int nextProcessNumber() {
    return processesStarted++;
  }
}
