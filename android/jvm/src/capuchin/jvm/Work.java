package capuchin.jvm;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/**
 * Counts the app's work, in loop iterations. Each quantum of it moves the clock by a millisecond
 * and lets the scheduler look up. The fields need no lock, because one app thread runs at a time.
 */
public final class Work {
  /** The work that takes one virtual millisecond. */
  public static final int QUANTUM = 100_000;

  /** The price of a wait or a yield, so that threads which only wake each other use up time. */
  static final int HAND_OVER = 1_000;

  private static final int CLOCK_READING = 20;
  private static final int EXCEPTION = 2_000;

  private static final int MOST_READINGS_SINCE_KILL = 10_000;
  private static final int MOST_OWED = 500 * QUANTUM;

  /** What may be spent before the next call of the scheduler. */
  private static int budget = QUANTUM;

  /** The rest of the quantum, while it is held back to make every tick call the scheduler. */
  private static int heldBack;

  private Work() {}

  /** Called at each back edge of a loop in the app's code. */
  @ForceInline
  public static void tick() {
    if (--budget < 0) {
      checkIn();
    }
  }

  /** Called where a method with a loop catches an exception, which costs far more than a round. */
  public static void caught() {
    owe(EXCEPTION);
  }

  /** Counts work that has no loop to tick in, as so many ticks. Only app threads are charged. */
  public static void count(int work) {
    if (work < 0 || work > QUANTUM) {
      throw new IllegalArgumentException("cannot count " + work + " ticks at once");
    }
    if (AppProcess.isAppThread() && charge(work)) {
      checkIn();
    }
  }

  /** As {@link #count}, for places that must not throw. The next tick calls the scheduler. */
  public static void owe(int work) {
    if (AppProcess.isAppThread()) {
      charge(work);
    }
  }

  @DontInline
  private static void checkIn() {
    AppThread self = AppThread.current();
    if (self == null) {
      startQuantum();
    } else {
      self.scheduler.checkIn(self);
      self.unwindIfKilled();
    }
  }

  /** The framework reads the clock in places that must not throw, so only a loop is unwound. */
  static void countClockReading() {
    AppThread self = AppThread.current();
    if (self != null && (budget -= CLOCK_READING) < 0) {
      self.scheduler.checkIn(self);
      if (self.scheduler.isKilled() && ++self.readingsSinceKill > MOST_READINGS_SINCE_KILL) {
        self.readingsSinceKill = 0;
        self.unwindIfKilled();
      }
    }
  }

  /** Counts work without calling the scheduler, and says whether a call is due. */
  static boolean charge(int work) {
    return (budget -= work) < 0;
  }

  /** For the driver. It races with the running thread, so the charge may be lost. */
  static void chargeFromOutside(long work) {
    budget = (int) Math.max(budget - work, -MOST_OWED);
  }

  static int doneInQuantum() {
    return QUANTUM - budget - heldBack;
  }

  static boolean isQuantumSpent() {
    return budget + heldBack < 0;
  }

  /** Starts a new quantum and returns the work that was done in the old one. */
  static int startQuantum() {
    int done = doneInQuantum();
    budget = QUANTUM;
    heldBack = 0;
    return done;
  }

  /** Makes the next tick call the scheduler, or else the end of the quantum. */
  static void trapNextTick(boolean trap) {
    int rest = budget + heldBack;
    budget = trap ? 0 : rest;
    heldBack = rest - budget;
  }
}
