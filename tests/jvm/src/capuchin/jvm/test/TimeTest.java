package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import capuchin.jvm.Outcome;
import capuchin.jvm.VirtualClock;
import capuchin.jvm.Waits;
import capuchin.jvm.Work;
import java.io.File;
import java.lang.ref.ReferenceQueue;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Exchanger;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.Rule;
import org.junit.Test;

public final class TimeTest {
  @Rule public final App app = new App();

  @Test
  public void everyClockShowsTheFixedDate() {
    long expected = Instant.parse("2025-06-11T11:00:00Z").toEpochMilli();
    app.onMain(
        () -> {
          Thread.sleep(Duration.ofHours(1));
          assertEquals(expected, VirtualClock.wallMillis());
          assertEquals(expected, new Date().getTime());
          assertEquals(expected, Calendar.getInstance().getTimeInMillis());
          assertEquals(expected, new GregorianCalendar().getTimeInMillis());
          assertEquals(expected, Instant.now().toEpochMilli());
          assertEquals(expected, Clock.systemUTC().millis());
          assertEquals(LocalDateTime.of(2025, 6, 11, 11, 0), LocalDateTime.now());
        });
  }

  @Test
  public void theDriverKeepsRealTime() {
    long before = System.currentTimeMillis();
    long shown = new Date().getTime();
    assertTrue(before <= shown && shown <= System.currentTimeMillis());
  }

  @Test
  public void theClockSurvivesADeathButNotAnInstall() {
    app.onMain(() -> Thread.sleep(500));
    long later = VirtualClock.wallMillis();
    app.restart(1);
    assertEquals(later, VirtualClock.wallMillis());
    app.reinstall(1);
    assertEquals(later - 500, VirtualClock.wallMillis());
  }

  @Test
  public void nanoTimeNeverRepeats() {
    app.onMain(
        () -> {
          long last = 0;
          for (int i = 0; i < 20_000; i++) {
            long now = VirtualClock.distinctNanos();
            assertTrue(now > last);
            last = now;
          }
        });
  }

  @Test
  public void timedWaitsTakeExactlyTheirTime() {
    TimeUnit seconds = TimeUnit.SECONDS;
    Object monitor = new Object();
    ReentrantLock lock = new ReentrantLock();
    List<App.Body> waits =
        List.of(
            () -> Thread.sleep(60_000),
            () -> App.start("sleeper", () -> Thread.sleep(100_000)).join(60_000),
            () -> LockSupport.parkNanos(seconds.toNanos(60)),
            () -> LockSupport.parkUntil(VirtualClock.wallMillis() + 60_000),
            () -> new CountDownLatch(1).await(60, seconds),
            () -> new Semaphore(0).tryAcquire(60, seconds),
            () -> new LinkedBlockingQueue<>().poll(60, seconds),
            () -> new SynchronousQueue<>().poll(60, seconds),
            () -> new CompletableFuture<>().completeOnTimeout(1, 60, seconds).get(),
            () ->
                assertThrows(
                    TimeoutException.class, () -> new FutureTask<>(() -> 1).get(60, seconds)),
            () ->
                assertThrows(
                    TimeoutException.class, () -> new CompletableFuture<>().get(60, seconds)),
            () ->
                assertThrows(
                    TimeoutException.class, () -> new Exchanger<>().exchange(1, 60, seconds)),
            () -> new ForkJoinPool().awaitTermination(60, seconds),
            () -> new ReferenceQueue<>().remove(60_000),
            () -> {
              lock.lock();
              lock.newCondition().await(60, seconds);
            },
            () -> {
              synchronized (monitor) {
                Waits.monitorWait(monitor, 30_000);
                seconds.timedWait(monitor, 30);
              }
            });
    app.onMain(
        () -> {
          for (App.Body wait : waits) {
            long before = app.elapsedMillis();
            wait.run();
            assertEquals("wait " + waits.indexOf(wait), 60_000, app.elapsedMillis() - before);
          }
        });
  }

  @Test
  public void timersAndExecutorsFireInOrderOfDeadline() {
    app.onMain(
        () -> {
          new Timer()
              .schedule(
                  new TimerTask() {
                    @Override
                    public void run() {
                      app.note("timer");
                    }
                  },
                  3000);
          ScheduledExecutorService executor = Executors.newScheduledThreadPool(2);
          Future<?> ticker =
              executor.scheduleAtFixedRate(
                  () -> app.note("tick"), 2000, 2000, TimeUnit.MILLISECONDS);
          CompletableFuture.runAsync(
              () -> app.note("async"), CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));
          Thread.sleep(5000);
          ticker.cancel(false);
        });
    app.assertLog("async@1000", "tick@2000", "timer@3000", "tick@4000");
  }

  @Test
  public void aLoopThatPollsTheClockEnds() {
    app.onMain(
        () -> {
          long end = VirtualClock.wallMillis() + 200;
          while (new Date().getTime() < end) {
            Thread.onSpinWait();
          }
          app.note("done");
        });
    app.assertLog("done@200");
  }

  @Test
  public void lookingAtFilesTakesTime() {
    app.onMain(
        () -> {
          for (int i = 0; i < 700; i++) {
            new File("/no/such/folder").isDirectory();
            Work.tick();
          }
        });
    assertEquals(3, app.elapsedMillis());
  }

  @Test
  public void aRunIgnoresDeadlinesBeyondItsHorizon() {
    app.spawn(
        "main",
        () -> {
          for (long millis : new long[] {100, 100, 101}) {
            Thread.sleep(millis);
            app.note("woke");
          }
        });
    assertEquals(Outcome.IDLE, app.process.run(Duration.ofMillis(100), App.DAY, App.ANY_WORK));
    app.assertLog("woke@100", "woke@200");
    assertEquals(200, app.elapsedMillis());
  }

  @Test
  public void anEndlessAnimationStopsAtTheBound() {
    app.spawn(
        "main",
        () -> {
          while (true) {
            Thread.sleep(16);
          }
        });
    assertEquals(Outcome.TIME_UP, app.process.run(App.DAY, Duration.ofMillis(1000), App.ANY_WORK));
    assertEquals(1000, app.elapsedMillis());
  }

  @Test
  public void runForPassesExactlyItsTimeWhetherIdleOrBusy() {
    assertEquals(Outcome.TIME_UP, app.process.runFor(Duration.ofMillis(70), App.ANY_WORK));
    app.spawn(
        "main",
        () -> {
          Thread.sleep(30);
          app.note("due at the end");
          while (true) {
            Work.tick();
          }
        });
    assertEquals(Outcome.TIME_UP, app.process.runFor(Duration.ofMillis(30), App.ANY_WORK));
    app.assertLog("due at the end@100");
    assertEquals(Outcome.TIME_UP, app.process.runFor(Duration.ofMillis(25), App.ANY_WORK));
    assertEquals(125, app.elapsedMillis());
  }

  @Test
  public void aBusyLoopReturnsWhenItsWorkIsSpent() {
    app.spawn(
        "main",
        () -> {
          while (true) {
            Work.tick();
          }
        });
    assertEquals(Outcome.WORK_SPENT, app.process.run(App.DAY, App.DAY, 5 * Work.QUANTUM));
    assertEquals(5, app.elapsedMillis());
  }

  @Test
  public void workThatIsCountedByHandMovesTheClock() {
    app.onMain(
        () -> {
          for (int i = 0; i < 5; i++) {
            Work.count(Work.QUANTUM * 2 / 3);
          }
        });
    assertEquals(2, app.elapsedMillis());
  }

  @Test
  public void threadsThatOnlyWakeEachOtherUseUpTime() {
    SynchronousQueue<Integer> queue = new SynchronousQueue<>();
    app.spawn(
        "producer",
        () -> {
          while (true) {
            queue.put(1);
          }
        });
    app.spawn(
        "consumer",
        () -> {
          while (true) {
            queue.take();
          }
        });
    assertEquals(Outcome.TIME_UP, app.process.run(App.DAY, Duration.ofMillis(5), App.ANY_WORK));
  }
}
