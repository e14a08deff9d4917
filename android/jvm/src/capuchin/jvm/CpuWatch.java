package capuchin.jvm;

import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * Catches the loops that counted work misses, because their time goes into Android's code. It goes
 * by a thread's CPU time, which a loaded machine does not stretch, and starts again whenever a
 * class is loaded: a cold JVM is slow, and an endless loop needs nothing new.
 */
final class CpuWatch {
  private static final long MILLI = 1_000_000;
  private static final long NANOS_PER_WORK = MILLI / Work.QUANTUM;
  private static final long LOOK_NANOS = 50 * MILLI;

  /** What Android allows a main thread. */
  private static final long PATIENCE = 5_000 * MILLI;

  /** One long call is no loop, so no round counts for more than this. */
  private static final long LONGEST_ROUND = 500 * MILLI;

  /** For one call that never comes back to the app's code. */
  private static final long LONGEST_CALL = 15_000 * MILLI;

  /** What the driver has seen of one thread. Times are nanoseconds of CPU. */
  static final class Account {
    private long cpu;
    private long classes = -1;
    private long rounds;
    private int messages;
    private Run run;
    private long uptimeInRun;
    private long spentInRun;
    private long spentInMessage;
    private long spentInCall;

    /** Its CPU time counts as work, for the rest of its life. */
    private boolean costly;
  }

  /** Loaded only once a run is long. */
  private static final class Jvm {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static final ClassLoadingMXBean CLASSES = ManagementFactory.getClassLoadingMXBean();
  }

  private final Scheduler scheduler;
  private long lastLook;

  CpuWatch(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  void startRun() {
    lastLook = System.nanoTime();
  }

  /** Called at each of the watchdog's polls. */
  void look(Run run) {
    long turn = scheduler.turns();
    AppThread thread = scheduler.running();
    long now = System.nanoTime();
    if (thread == null || (!thread.account.costly && now - lastLook < LOOK_NANOS)) {
      return;
    }
    lastLook = now;
    Account account = thread.account;
    long spent = update(account, thread, run);
    if (account.spentInCall >= LONGEST_CALL) {
      account.spentInCall = 0;
      scheduler.declareRunaway(turn);
    } else if (thread.mustAnswer && account.spentInMessage >= PATIENCE) {
      thread.overdueMessage = account.messages;
      Work.chargeFromOutside(Work.QUANTUM);
    } else if (account.costly) {
      Work.chargeFromOutside(spent / NANOS_PER_WORK);
    }
    long passed = (VirtualClock.now() - account.uptimeInRun) * MILLI;
    account.costly |= account.spentInRun - passed >= PATIENCE;
  }

  /** Returns the CPU time since the last look, or zero if that does not count. */
  private long update(Account account, AppThread thread, Run run) {
    long cpu = Math.max(Jvm.THREADS.getThreadCpuTime(thread.thread.threadId()), account.cpu);
    long classes = Jvm.CLASSES.getTotalLoadedClassCount();
    boolean isWarm = classes == account.classes;
    long spent = isWarm ? cpu - account.cpu : 0;
    account.cpu = cpu;
    account.classes = classes;

    if (isWarm && run == account.run) {
      account.spentInRun += spent;
    } else {
      account.run = run;
      account.uptimeInRun = VirtualClock.now();
      account.spentInRun = 0;
    }

    account.spentInCall += spent;
    // A costly thread's work grows with its CPU time, so that shows no round of a loop.
    long rounds = account.costly ? thread.checkIns : scheduler.work() + Work.doneInQuantum();
    if (!isWarm || rounds != account.rounds) {
      account.rounds = rounds;
      account.spentInMessage += Math.min(account.spentInCall, LONGEST_ROUND);
      account.spentInCall = 0;
    }
    int messages = thread.messages;
    if (!isWarm || messages != account.messages) {
      account.messages = messages;
      account.spentInMessage = 0;
    }
    return spent;
  }
}
