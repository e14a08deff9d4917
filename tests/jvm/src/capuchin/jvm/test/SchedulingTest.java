package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Outcome;
import capuchin.jvm.ThreadHooks;
import capuchin.jvm.Waits;
import capuchin.jvm.Work;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.junit.Rule;
import org.junit.Test;

public final class SchedulingTest {
  @Rule public final App app = new App();

  private final Object monitor = new Object();
  private volatile boolean flag;

  @Test
  public void threadsRunInOrderOfArrivalWhenTheCurrentOneGivesWay() {
    app.onMain(
        () -> {
          App.start("a", () -> app.note("a"));
          App.start("b", () -> app.note("b"));
          app.note("main");
          AppProcess.yieldTurn();
          app.note("main again");
        });
    app.assertLog("main@0", "a@0", "b@0", "main again@0");
  }

  @Test
  public void aThreadWokenBetweenRunsWaitsForTheNext() {
    Thread main =
        app.spawn(
            "main",
            () -> {
              LockSupport.park();
              app.note("woke");
            });
    assertEquals(Outcome.IDLE, app.run());
    assertEquals(Thread.State.WAITING, main.getState());
    LockSupport.unpark(main);
    assertEquals(Thread.State.RUNNABLE, main.getState());
    app.assertLog();
    app.run();
    app.assertLog("woke@0");
    assertFalse(main.isAlive());
  }

  @Test
  public void anAppThreadCanStopTheRun() {
    app.spawn(
        "main",
        () -> {
          AppProcess.stopRun();
          app.note("later");
        });
    assertEquals(Outcome.STOPPED, app.run());
    app.assertLog();
    assertEquals(Outcome.IDLE, app.run());
    app.assertLog("later@0");
  }

  @Test
  public void aThreadGoesThroughJavasStates() {
    app.onMain(
        () -> {
          Thread thread = new Thread(() -> LockSupport.parkNanos(5_000_000));
          long id = ThreadHooks.id(thread);
          assertEquals(Thread.State.NEW, thread.getState());
          thread.start();
          assertTrue(thread.isAlive());
          assertThrows(IllegalThreadStateException.class, thread::start);
          Thread.yield();
          assertEquals(Thread.State.TIMED_WAITING, thread.getState());
          thread.join();
          assertEquals(Thread.State.TERMINATED, thread.getState());
          assertEquals(id, ThreadHooks.id(thread));
        });
  }

  @Test
  public void notifyWakesTheLongestWaiterAndWaitReleasesTheMonitor() {
    app.onMain(
        () -> {
          for (String name : List.of("a", "b", "c")) {
            App.start(
                name,
                () -> {
                  synchronized (monitor) {
                    Waits.monitorWait(monitor);
                    app.note(name + (Thread.interrupted() ? " interrupted" : ""));
                  }
                });
          }
          Thread.sleep(1);
          synchronized (monitor) {
            Waits.monitorNotify(monitor);
          }
          Thread.sleep(1);
          synchronized (monitor) {
            Waits.monitorNotifyAll(monitor);
          }
        });
    app.assertLog("a@1", "b@2", "c@2");
  }

  @Test
  public void waitAndNotifyNeedTheMonitor() {
    app.onMain(
        () -> {
          assertThrows(IllegalMonitorStateException.class, () -> Waits.monitorWait(monitor));
          assertThrows(IllegalMonitorStateException.class, () -> Waits.monitorNotify(monitor));
        });
  }

  @Test
  public void anInterruptEndsEveryKindOfWait() {
    List<App.Body> waits =
        List.of(
            () -> Thread.sleep(1000),
            () -> new LinkedBlockingQueue<>().take(),
            () -> Thread.currentThread().join(),
            () -> {
              synchronized (monitor) {
                Waits.monitorWait(monitor);
              }
            });
    app.onMain(
        () -> {
          for (App.Body wait : waits) {
            Thread waiter =
                App.start(
                    "waiter",
                    () -> {
                      assertThrows(InterruptedException.class, wait::run);
                      assertFalse(Thread.interrupted());
                      app.note("interrupted");
                    });
            Thread.sleep(1);
            waiter.interrupt();
            assertTrue(waiter.isInterrupted());
          }
        });
    app.assertLog("interrupted@1", "interrupted@2", "interrupted@3", "interrupted@4");
  }

  @Test
  public void anInterruptOutlastsAHandOver() {
    app.onMain(
        () -> {
          App.start("other", () -> assertTrue(Thread.interrupted())).interrupt();
          Thread.currentThread().interrupt();
          Thread.yield();
          assertTrue(Thread.interrupted());
        });
  }

  @Test
  public void aSpinningThreadGivesWayAfterItsSlice() {
    app.onMain(
        () -> {
          App.start("setter", () -> flag = true);
          while (!flag) {
            Work.tick();
          }
          app.note("saw it");
        });
    app.assertLog("saw it@10");
  }

  @Test
  public void aRacyProgramInterleavesTheSameWayEachTime() {
    List<String> first = race();
    assertNotEquals("no thread was preempted", first.stream().sorted().toList(), first);
    for (int i = 0; i < 3; i++) {
      app.reinstall(1);
      assertEquals(first, race());
    }
  }

  private List<String> race() {
    app.onMain(
        () -> {
          ExecutorService pool = Executors.newFixedThreadPool(3);
          for (int task = 0; task < 6; task++) {
            String name = "task " + task;
            pool.execute(
                () -> {
                  for (int step = 0; step < 3; step++) {
                    for (int i = new Random().nextInt(2_000_000); i > 0; i--) {
                      Work.tick();
                    }
                    app.note(name + " step " + step + " on " + Thread.currentThread().getName());
                  }
                });
          }
        });
    return List.copyOf(app.log);
  }

  @Test
  public void aContendedMonitorPassesTheTurnOn() {
    app.onMain(
        () -> {
          Thread contender;
          synchronized (monitor) {
            contender =
                App.start(
                    "contender",
                    () -> {
                      synchronized (monitor) {
                        Work.tick();
                        app.note("entered");
                      }
                    });
            Thread.sleep(50);
            assertEquals(Thread.State.BLOCKED, contender.getState());
          }
          Thread.sleep(10);
          app.note("main");
        });
    app.assertLog("entered@50", "main@60");
  }

  @Test
  public void aNotifiedThreadWaitsForTheNotifierToLeave() {
    app.onMain(
        () -> {
          App.start(
              "waiter",
              () -> {
                synchronized (monitor) {
                  Waits.monitorWait(monitor);
                  app.note("resumed" + (Thread.interrupted() ? " interrupted" : ""));
                }
              });
          Thread.yield();
          synchronized (monitor) {
            Waits.monitorNotify(monitor);
            Thread.sleep(20);
          }
        });
    app.assertLog("resumed@20");
  }

  private static final class SlowToInitialise {
    static final String VALUE = compute();

    private static String compute() {
      LockSupport.parkNanos(30_000_000);
      return "ready";
    }
  }

  @Test
  public void aClassInitialiserThatSleepsBlocksNoOneElse() {
    app.spawn("first", () -> assertEquals("ready", SlowToInitialise.VALUE));
    app.spawn("second", () -> app.note(SlowToInitialise.VALUE));
    app.spawn("third", () -> app.note("third"));
    assertEquals(Outcome.IDLE, app.run());
    app.assertLog("third@0", "ready@30");
  }

  @Test
  public void aThreadBlockedInAPipePassesTheTurnOn() throws IOException {
    Pipe pipe = Pipe.open();
    app.spawn("reader", () -> app.note("read " + pipe.source().read(ByteBuffer.allocate(8))));
    app.spawn(
        "writer",
        () -> {
          Thread.sleep(40);
          pipe.sink().write(ByteBuffer.allocate(3));
          Thread.sleep(40);
        });
    assertEquals(Outcome.IDLE, app.run());
    app.assertLog("read 3@40");
  }

  @Test
  public void pipedStreamsWaitInVirtualTime() {
    app.onMain(
        () -> {
          PipedOutputStream out = new PipedOutputStream();
          PipedInputStream in = new PipedInputStream(out);
          App.start(
              "writer",
              () -> {
                Thread.sleep(70);
                out.write(9);
                out.flush();
              });
          app.note("read " + in.read());
        });
    app.assertLog("read 9@70");
  }

  @Test
  public void aThreadStartedOutsideIsNotTheApps() throws Exception {
    FutureTask<Boolean> isApp = new FutureTask<>(AppProcess::isAppThread);
    app.onMain(() -> AppProcess.startOutside(new Thread(isApp)));
    assertFalse(isApp.get());
  }
}
