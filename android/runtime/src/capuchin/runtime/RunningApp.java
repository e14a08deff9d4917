package capuchin.runtime;

import android.app.ActivityThread;
import android.os.Handler;
import android.os.Looper;
import capuchin.jvm.AppProcess;
import capuchin.jvm.Outcome;
import capuchin.jvm.Work;
import capuchin.jvm.limits.LimitKind;
import capuchin.protocol.Crash;
import capuchin.protocol.Settle;
import capuchin.runtime.crypto.KeyStoreProviders;
import capuchin.runtime.linked.Zygote;
import capuchin.runtime.programs.Programs;
import capuchin.runtime.shadows.ProcessResources;
import capuchin.runtime.shadows.ProcessShadows;
import capuchin.runtime.shadows.os.ShadowParcel;
import capuchin.system.SystemServer;
import capuchin.system.binder.UnansweredCalls;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;

/** One process of the app, as the driver sees it. The app runs only inside these calls. */
final class RunningApp implements AppProcess.Listener {
  /** Nobody acts faster, and two taps are then never taken for a double tap. */
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(400);

  /** The app is quiet when nothing is due this soon. */
  private static final Duration HORIZON = Duration.ofSeconds(1);

  /** The wait for endless animations and polling loops. */
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);

  /** A main thread that does not answer in this time would get an ANR on a phone. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** The wait for threads that compute without end: as much work as takes half a second. */
  private static final long MAX_WORK = 500L * Work.QUANTUM;

  private static final long BUSY_WORK = 300L * Work.QUANTUM;

  private final SystemServer system;
  private final AppProcess process;
  private final Thread main;
  private Crash crash;
  private boolean exited;
  private boolean doomed;
  private boolean harmedJvm;
  private long workSeen;

  /** The process starts with the first call that lets it run. */
  RunningApp(SystemServer system, ClassLoader classes, long seed) {
    this.system = system;
    ProcessShadows.enter(system.registry, classes);
    KeyStoreProviders.serveWith(system.keys::engine);
    Programs.startProcess();
    process = AppProcess.start(seed, this);
    main = process.spawnMain(() -> ActivityThread.main(new String[0]));
    process.spawn("binder", system.timers::serve);
  }

  @Override
  public void crashed(Thread thread, Throwable uncaught) {
    System.err.println("FATAL EXCEPTION: " + thread.getName());
    uncaught.printStackTrace();
    crash = CrashReports.describe(thread, uncaught, system.app, ProcessShadows.appClasses());
    harmedJvm = CrashReports.harmsJvm(uncaught);
  }

  @Override
  public void exited(int status) {
    System.err.println("The app ended its process with status " + status);
    exited = true;
    Violations.report("exit", "Exit", "the app ended its own process", LimitKind.FRAMEWORK_EXIT);
  }

  boolean isAlive() {
    return !process.hasEnded() && crash == null && !exited && !doomed;
  }

  /** None of the app's code runs from now on. */
  void doom() {
    doomed = true;
  }

  /** Whether it has computed much since this was last asked. */
  boolean drainBusy() {
    long before = workSeen;
    workSeen = process.work();
    return workSeen - before >= BUSY_WORK;
  }

  Optional<Crash> crash() {
    return Optional.ofNullable(crash);
  }

  boolean hasHarmedJvm() {
    return harmedJvm;
  }

  void pass(Duration time) {
    if (isAlive() && process.runFor(time, MAX_WORK) == Outcome.HUNG) {
      noteHang();
    }
  }

  void settle(Settle settle) {
    if (settle.hasMillis()) {
      pass(Duration.ofMillis(settle.getMillis()));
      return;
    }
    pass(SHORTEST_PAUSE);
    if (isAlive() && process.run(HORIZON, LONGEST_PAUSE, MAX_WORK) == Outcome.HUNG) {
      noteHang();
    }
  }

  /** Runs {@code task} on the main thread, unless the process ends first. */
  void onMainThread(Runnable task) {
    if (!isAlive()) {
      return;
    }
    Handler.createAsync(Looper.getMainLooper())
        .postAtFrontOfQueue(
            () -> {
              task.run();
              AppProcess.stopRun();
            });
    Outcome outcome = process.runFor(PATIENCE, Long.MAX_VALUE);
    if (outcome != Outcome.STOPPED && outcome != Outcome.ENDED) {
      noteHang();
    }
  }

  private void noteHang() {
    crash = AnrReports.describe(main, process.isComputing(main));
    System.err.println("ANR: the main thread does not answer");
    Arrays.stream(main.getStackTrace()).forEach(frame -> System.err.println("\tat " + frame));
  }

  /**
   * Ends the process, if it has not ended, and removes all that it left in the JVM. Returns false
   * if a thread cannot be stopped. That may hold any lock, so the JVM can then run no other
   * process.
   */
  boolean kill() {
    if (!process.kill()) {
      return false;
    }
    ProcessResources.releaseAll();
    system.processDied();
    Zygote.restore();
    ShadowParcel.forgetClasses();
    UnansweredCalls.forgetProcess();
    return true;
  }
}
