package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Outcome;
import capuchin.jvm.Phone;
import capuchin.jvm.VirtualClock;
import capuchin.jvm.limits.Limits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.rules.ExternalResource;

/** A freshly installed process for each test, which must unwind cleanly at the end. */
public final class App extends ExternalResource implements AppProcess.Listener {
  static final long ANY_WORK = Long.MAX_VALUE;
  static final Duration DAY = Duration.ofDays(1);

  interface Body {
    void run() throws Exception;
  }

  /** What the threads noted, and what the listener was told. */
  final List<String> log = new CopyOnWriteArrayList<>();

  AppProcess process;
  private long installedAt;
  private Throwable crash;

  @Override
  protected void before() {
    Phone.setTargetSdk(35);
    Phone.setNetworkPolicy(null);
    Phone.allowNetwork(false);
    Phone.setAllowedHosts(List.of());
    install(1);
  }

  @Override
  protected void after() {
    assertTrue("a thread outlived its process", process.kill());
  }

  void reinstall(long seed) {
    after();
    install(seed);
  }

  /** Process death: the clock goes on. */
  void restart(long seed) {
    after();
    process = AppProcess.start(seed, this);
  }

  private void install(long seed) {
    VirtualClock.reset();
    Limits.drain();
    log.clear();
    crash = null;
    installedAt = VirtualClock.uptimeMillis();
    process = AppProcess.start(seed, this);
  }

  Thread spawn(String name, Body body) {
    return process.spawn(name, unchecked(body));
  }

  /** Starts a thread as the app would. */
  static Thread start(String name, Body body) {
    Thread thread = new Thread(unchecked(body), name);
    thread.start();
    return thread;
  }

  Outcome run() {
    return process.run(DAY, DAY, ANY_WORK);
  }

  /** Runs {@code body} on an app thread, and everything that it starts, without a crash. */
  void onMain(Body body) {
    call(
        () -> {
          body.run();
          return null;
        });
  }

  <T> T call(Callable<T> body) {
    FutureTask<T> task = new FutureTask<>(body);
    process.spawn("main", task);
    Outcome outcome = run();
    if (crash != null) {
      throw new AssertionError("the app crashed", crash);
    }
    assertEquals(Outcome.IDLE, outcome);
    assertTrue("the thread is stuck", task.isDone());
    if (task.state() == FutureTask.State.FAILED) {
      throw new AssertionError("the thread failed", task.exceptionNow());
    }
    return task.resultNow();
  }

  long elapsedMillis() {
    return VirtualClock.uptimeMillis() - installedAt;
  }

  /** Logs {@code what} with the virtual time. */
  void note(String what) {
    log.add(what + "@" + elapsedMillis());
  }

  void assertLog(String... expected) {
    assertEquals(List.of(expected), log);
  }

  @Override
  public void crashed(Thread thread, Throwable error) {
    crash = error;
    log.add("crash " + thread.getName() + " " + error.getMessage());
  }

  @Override
  public void exited(int status) {
    log.add("exit " + status);
  }

  private static Runnable unchecked(Body body) {
    return () -> {
      try {
        body.run();
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    };
  }
}
