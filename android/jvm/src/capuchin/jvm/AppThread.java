package capuchin.jvm;

import capuchin.jvm.hotspot.IdentityHashes;
import capuchin.jvm.hotspot.RealThreads;
import jdk.internal.misc.Unsafe;
import jdk.internal.util.random.RandomSupport;

/** The scheduler's record of one thread. Mutable fields are written under the scheduler's lock. */
final class AppThread implements Comparable<AppThread> {
  enum State {
    NEW,
    READY,
    RUNNING,
    WAITING,
    /** Lost its turn while blocked where there is no hook. It queues up again at its next hook. */
    STALLED,
    ENDED
  }

  enum Wait {
    PARK,
    SLEEP,
    MONITOR,
    JOIN
  }

  static final long NO_DEADLINE = Long.MAX_VALUE;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  /**
   * Redefining Thread cannot add a field, but this one is only ever locked, so any object will do
   * there. That makes the look-up a single load.
   */
  private static final long SLOT = UNSAFE.objectFieldOffset(Thread.class, "interruptLock");

  final AppProcess process;
  final Scheduler scheduler;
  final Thread thread;
  final long id;

  volatile State state = State.NEW;

  /** Zero until the first turn, which is when the real thread starts. */
  int kernelId;

  /** From giving up a turn until the next has been taken up. */
  volatile boolean suspended = true;

  /** Stands in for the real flag while suspended, when that would make the thread spin. */
  volatile boolean interruptPending;

  boolean parkPermit;
  Wait wait;

  /** The monitor or the thread that is waited for. */
  Object awaited;

  /** The monitor that the real thread waits in, to have it released, or null if it is parked. */
  Object releasedMonitor;

  volatile long deadline = NO_DEADLINE;

  /** Orders waiters by arrival. */
  long waitNumber;

  int quantaThisTurn;
  int readingsSinceKill;

  /** The uptime at which its last wait ended. */
  long wokenAt;

  /** Is stalled, but computes: it has been in one call without a hook for too long. */
  volatile boolean runaway;

  /** Waits for the collector or the engine, which is no reason to take its turn. */
  volatile boolean keepsTurn;

  /** For the driver alone: was blocked on the host's network when it last stalled. */
  boolean isInNetworkCall;

  /** The real time until which an answer to what it has sent is awaited. */
  volatile long asksUntil = Long.MIN_VALUE;

  final CpuWatch.Account account = new CpuWatch.Account();
  volatile boolean mustAnswer;

  /** The thread itself counts these two, without the lock. */
  volatile int messages;

  volatile int checkIns;

  /** The value of {@link #messages} at which the driver found it hung. */
  volatile int overdueMessage = -1;

  /** The exception that the thread's own handler is looking at. */
  Throwable uncaught;

  private long hashSeeds;

  private AppThread(AppProcess process, Thread thread) {
    this.process = process;
    this.scheduler = process.scheduler;
    this.thread = thread;
    this.id = process.nextThreadId();
  }

  /** The record of a thread, or null if it is not the app's. */
  static AppThread of(Thread thread) {
    return UNSAFE.getReference(thread, SLOT) instanceof AppThread record ? record : null;
  }

  static AppThread current() {
    return of(Thread.currentThread());
  }

  /** The record of a thread that has not started, made if this process has none yet. */
  static AppThread attach(AppProcess process, Thread thread) {
    AppThread record = of(thread);
    if (record == null || (record.process != process && record.state == State.NEW)) {
      record = new AppThread(process, thread);
      UNSAFE.putReferenceVolatile(thread, SLOT, record);
    }
    return record;
  }

  static void detach(Thread thread) {
    UNSAFE.putReferenceVolatile(thread, SLOT, new Object());
  }

  /** Holds the calling thread, which is this one, until it is its turn. */
  void awaitTurn() {
    while (!scheduler.tryResume(this)) {
      if (releasedMonitor == null) {
        RealThreads.park(0);
        if (Thread.interrupted()) {
          interruptPending = true;
        }
      } else {
        try {
          releasedMonitor.wait();
        } catch (InterruptedException signal) {
          // The scheduler's signal: a notify would need the monitor, which another may hold.
          continue;
        }
      }
    }
  }

  boolean isOverdue() {
    return overdueMessage == messages;
  }

  void unwindIfKilled() {
    if (scheduler.isKilled()) {
      throw new ProcessKilled();
    }
  }

  /**
   * A cold JVM hashes objects of its own on app threads, as it loads classes. Seeding again at each
   * wait and yield keeps that from shifting every later hash.
   */
  void seedIdentityHashes() {
    IdentityHashes.seedCurrentThread(
        RandomSupport.mixStafford13(process.seed + (id << 40) + hashSeeds++));
  }

  @Override
  public int compareTo(AppThread other) {
    int byDeadline = Long.compare(deadline, other.deadline);
    return byDeadline != 0 ? byDeadline : Long.compare(waitNumber, other.waitNumber);
  }
}
