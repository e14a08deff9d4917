package capuchin.jvm;

import capuchin.jvm.hotspot.RealThreads;
import capuchin.jvm.jdk.JdkState;
import capuchin.jvm.limits.Gaps;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jdk.internal.util.random.RandomSupport;

/**
 * One life of the app's process. Its threads run one at a time, in virtual time, and only while the
 * driver is inside {@link #run} or {@link #runFor}. The driver is any thread that is not the app's.
 */
public final class AppProcess {
  /** Told once how the process ended, on the app thread that ended it. */
  public interface Listener {
    void crashed(Thread thread, Throwable error);

    void exited(int status);
  }

  private static final long MAIN_STACK_BYTES = 8L << 20;
  private static final Duration UNWINDING_LIMIT = Duration.ofSeconds(5);

  /** Hooks on threads that are not the app's have no other way to the process. */
  private static volatile AppProcess alive;

  final Scheduler scheduler = new Scheduler();
  final long seed;
  final Randomness randomness;

  /** The real time until which its connections to the host's network count as in use. */
  volatile long inUseUntil = Long.MIN_VALUE;

  private final Listener listener;
  private final Watchdog watchdog = new Watchdog(scheduler);
  private final JdkState jdkStateAtStart = JdkState.capture();
  private final Map<Object, Consumer<Object>> resources =
      Collections.synchronizedMap(new WeakHashMap<>());
  private final AtomicBoolean endReported = new AtomicBoolean();
  private final AtomicLong threadIds = new AtomicLong(2);

  private AppProcess(long seed, Listener listener) {
    // A later process of the same install must not repeat the ids that an earlier one stored.
    this.seed = RandomSupport.mixStafford13(seed) + VirtualClock.nextProcessNumber();
    this.listener = listener;
    this.randomness = new Randomness(this.seed);
  }

  /** Starts a process with no threads. The one before it must have been killed. */
  public static synchronized AppProcess start(long seed, Listener listener) {
    requireNoneAlive();
    AppHeap.startProcess();
    Probes.startProcess();
    Gaps.forget();
    AppProcess process = new AppProcess(seed, listener);
    JdkState.restartNumbering();
    process.randomness.seedJdkGenerators();
    Thread.setDefaultUncaughtExceptionHandler(new Crashes.KillApplicationHandler());
    Work.startQuantum();
    alive = process;
    return process;
  }

  /** Adds an app thread, which first runs in the next run. */
  public Thread spawn(String name, Runnable body) {
    if (hasEnded()) {
      throw new IllegalStateException("the process has ended");
    }
    Thread thread = new Thread(null, body, name, MAIN_STACK_BYTES, false);
    thread.setDaemon(false);
    scheduler.start(AppThread.attach(this, thread));
    return thread;
  }

  /**
   * Adds the main thread, which ends a run as {@link Outcome#HUNG} if one message takes too long.
   */
  public Thread spawnMain(Runnable body) {
    Thread main = spawn("main", body);
    AppThread.of(main).mustAnswer = true;
    return main;
  }

  /** Whether one of the process's threads is busy, as opposed to waiting for something. */
  public boolean isComputing(Thread thread) {
    return scheduler.isComputing(AppThread.of(thread));
  }

  /**
   * Lets the app work until it is quiet, jumping the clock from deadline to deadline.
   *
   * @param horizon a deadline further ahead than this does not keep the run going
   * @param bound the most virtual time that may pass
   * @param maxWork the most counted work, rounded up to a {@link Work#QUANTUM}
   */
  public Outcome run(Duration horizon, Duration bound, long maxWork) {
    return run(horizon.toMillis(), bound.toMillis(), maxWork);
  }

  /** Lets exactly {@code time} pass, unless the outcome is other than {@link Outcome#TIME_UP}. */
  public Outcome runFor(Duration time, long maxWork) {
    return run(Run.ENDLESS, time.toMillis(), maxWork);
  }

  private Outcome run(long horizon, long bound, long maxWork) {
    requireDriver();
    if (horizon < 0 || bound < 0 || maxWork < 0) {
      throw new IllegalArgumentException("a limit of the run is negative");
    }
    if (hasEnded()) {
      return Outcome.ENDED;
    }
    long end = Math.min(Run.saturatedSum(VirtualClock.now(), bound), AppThread.NO_DEADLINE - 1);
    Run run = new Run(horizon, end, Run.saturatedSum(work(), maxWork));
    AppHeap.startRun();
    return watchdog.supervise(run, Long.MAX_VALUE);
  }

  /** The work that has been counted so far. */
  public long work() {
    return scheduler.work();
  }

  /** Whether the process has crashed, exited or been killed. */
  public boolean hasEnded() {
    return scheduler.hasEnded();
  }

  /**
   * Unwinds every thread and restores the JDK's global state. A process that ended by itself needs
   * this too.
   *
   * @return false if a thread is left, in which case the JVM should be replaced
   */
  public boolean kill() {
    return kill(UNWINDING_LIMIT);
  }

  /** As {@link #kill()}, giving up after {@code realTime}. */
  public boolean kill(Duration realTime) {
    requireDriver();
    if (alive != this) {
      return scheduler.threads().isEmpty();
    }
    endReported.set(true);
    Probes.setRecording(false);
    try {
      return unwind(realTime);
    } finally {
      Probes.setRecording(true);
      jdkStateAtStart.restore();
      WeakReferents.release();
      Work.startQuantum();
      alive = null;
    }
  }

  private boolean unwind(Duration realTime) {
    scheduler.kill();
    resources.forEach((resource, close) -> close.accept(resource));
    for (AppThread thread : scheduler.stalledThreads()) {
      ThreadHooks.interruptBlocked(thread);
    }
    Run run = new Run(0, VirtualClock.now(), 0);
    return watchdog.supervise(run, realTime.toNanos()) != null;
  }

  public static boolean isAppThread() {
    return AppThread.current() != null;
  }

  /** Says that the calling thread is between two messages, and so does not hang. */
  public static void noteResponsive() {
    AppThread self = AppThread.current();
    if (self != null) {
      self.messages++;
    }
  }

  /** Lets the threads that are ready run first. Does nothing on other threads. */
  public static void yieldTurn() {
    AppThread self = AppThread.current();
    if (self != null) {
      Waits.prepare(self);
      self.scheduler.yieldTurn(self);
      self.unwindIfKilled();
    }
  }

  /** For an app thread: makes a call in which no virtual time passes, however long it blocks. */
  public static <T> T keepingTurn(Supplier<T> call) {
    AppThread self = AppThread.current();
    self.keepsTurn = true;
    try {
      return call.get();
    } finally {
      self.keepsTurn = false;
    }
  }

  /** Ends the current run as {@link Outcome#STOPPED}. An app thread goes on in the next run. */
  public static void stopRun() {
    AppProcess process = alive;
    if (process != null) {
      process.scheduler.requestStop();
      yieldTurn();
    }
  }

  /** Ends the process from one of its threads, and never returns normally. */
  public static void exit(int status) {
    AppThread self = AppThread.current();
    if (self == null) {
      throw new IllegalStateException("only an app thread can exit the app's process");
    }
    if (self.uncaught != null) {
      self.process.crash(self, self.thread, self.uncaught);
    }
    self.process.end(self, () -> self.process.listener.exited(status));
  }

  /** Starts a thread that is not the app's, even from an app thread. */
  public static void startOutside(Thread thread) {
    if (thread.getState() != Thread.State.NEW) {
      throw new IllegalThreadStateException();
    }
    AppThread.detach(thread);
    RealThreads.start(thread);
  }

  /**
   * Has {@code close} applied to {@code resource} when the calling app thread's process is killed.
   * It is for sockets, which a thread may be blocked in and no interrupt gets it out of.
   */
  public static void closeWhenKilled(Object resource, Consumer<Object> close) {
    AppThread self = AppThread.current();
    if (self != null) {
      self.process.resources.put(resource, close);
    }
  }

  /** Never returns normally. */
  void crash(AppThread self, Thread thread, Throwable error) {
    end(self, () -> listener.crashed(thread, error));
  }

  private void end(AppThread self, Runnable report) {
    try {
      if (!endReported.getAndSet(true)) {
        report.run();
      }
    } finally {
      scheduler.endProcess(self);
    }
    throw new ProcessKilled();
  }

  long nextThreadId() {
    return threadIds.getAndIncrement();
  }

  /** The process that has been started and not yet killed, or null. */
  static AppProcess alive() {
    return alive;
  }

  static void requireNoneAlive() {
    if (alive != null) {
      throw new IllegalStateException("the previous process has not been killed");
    }
  }

  private static void requireDriver() {
    if (isAppThread()) {
      throw new IllegalStateException("an app thread cannot drive the process");
    }
  }
}
