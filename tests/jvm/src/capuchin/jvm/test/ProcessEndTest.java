package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Outcome;
import capuchin.jvm.Phone;
import capuchin.jvm.Waits;
import capuchin.jvm.Work;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.net.CookieHandler;
import java.net.CookieManager;
import java.net.HttpURLConnection;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.Security;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public final class ProcessEndTest {
  @Rule public final App app = new App();
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private static void fail(String message) {
    throw new IllegalStateException(message);
  }

  @Test
  public void theFirstUncaughtExceptionEndsTheProcess() {
    app.spawn(
        "main",
        () -> {
          App.start("first", () -> fail("boom"));
          App.start("second", () -> fail("never runs"));
        });
    assertEquals(Outcome.ENDED, app.run());
    assertEquals(Outcome.ENDED, app.run());
    app.assertLog("crash first boom");
  }

  @Test
  public void aCrashIsSeenDespiteTheAppsDefaultHandler() {
    app.spawn(
        "main",
        () -> {
          assertNotNull(Thread.getDefaultUncaughtExceptionHandler());
          Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {});
          fail("boom");
        });
    app.run();
    app.assertLog("crash main boom");
  }

  @Test
  public void aThreadsOwnHandlerMaySwallowTheException() {
    crashWithOwnHandler((thread, error) -> app.note("swallowed"));
    assertFalse(app.process.hasEnded());
    app.assertLog("swallowed@0");
  }

  @Test
  public void anOwnHandlerThatDelegatesIsACrash() {
    crashWithOwnHandler(Thread.getDefaultUncaughtExceptionHandler());
    app.assertLog("crash main boom");
  }

  @Test
  public void anOwnHandlerThatExitsIsACrash() {
    crashWithOwnHandler((thread, error) -> System.exit(10));
    app.assertLog("crash main boom");
  }

  private void crashWithOwnHandler(Thread.UncaughtExceptionHandler handler) {
    app.spawn("main", () -> fail("boom")).setUncaughtExceptionHandler(handler);
    app.run();
  }

  @Test
  public void callingTheHandlerAsCoroutinesDoIsACrash() {
    app.spawn(
        "main",
        () -> {
          Thread self = Thread.currentThread();
          self.getUncaughtExceptionHandler().uncaughtException(self, new Error("boom"));
          app.note("went on");
        });
    app.run();
    app.assertLog("crash main boom");
  }

  @Test
  public void exitAndHaltEndTheProcessOnly() {
    app.spawn("main", () -> System.exit(3));
    assertEquals(Outcome.ENDED, app.run());
    app.restart(1);
    app.spawn("main", () -> Runtime.getRuntime().halt(4));
    assertEquals(Outcome.ENDED, app.run());
    app.assertLog("exit 3", "exit 4");
  }

  @Test
  public void killUnwindsThreadsWhereverTheyAre() throws IOException {
    Object waitedIn = new Object();
    Object held = new Object();
    Pipe pipe = Pipe.open();
    List<App.Body> places =
        List.of(
            () -> Thread.sleep(1_000_000),
            LockSupport::park,
            Work::tick,
            () -> new ArrayBlockingQueue<>(1).take(),
            () -> pipe.source().read(ByteBuffer.allocate(1)),
            () -> {
              synchronized (waitedIn) {
                Waits.monitorWait(waitedIn);
              }
            },
            () -> {
              synchronized (held) {
                LockSupport.park();
              }
            },
            () -> {
              synchronized (held) {
                Work.tick();
              }
            });
    List<Thread> threads = new ArrayList<>();
    for (App.Body place : places) {
      threads.add(app.spawn("stubborn", () -> repeatDespiteErrors(place)));
    }
    app.process.runFor(Duration.ofMillis(30), App.ANY_WORK);
    threads.add(app.spawn("never started", () -> app.note("ran")));

    assertTrue(app.process.kill());
    assertEquals(List.of(), threads.stream().filter(Thread::isAlive).toList());
    app.assertLog();
  }

  private static void repeatDespiteErrors(App.Body body) {
    while (true) {
      Work.tick();
      try {
        body.run();
      } catch (Throwable ignored) {
        continue;
      }
    }
  }

  @Test
  public void processesComeAndGoWhileTheCollectorRuns() {
    for (int life = 0; life < 40; life++) {
      for (int i = 0; i < 10; i++) {
        app.spawn(
            "timer",
            () ->
                new Timer()
                    .schedule(
                        new TimerTask() {
                          @Override
                          public void run() {
                            app.note("fired");
                          }
                        },
                        1));
      }
      if (life % 4 == 0) {
        app.spawn("collector", System::gc);
      }
      assertEquals(Outcome.IDLE, app.run());
      assertEquals(Collections.nCopies(10, "fired@1"), app.log);
      app.reinstall(life);
    }
  }

  @Test
  public void aKilledPoolStartsNoNewWorker() {
    ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(2);
    app.onMain(pool::prestartAllCoreThreads);
    assertTrue(app.process.kill());
    assertEquals(0, pool.getPoolSize());
  }

  @Test
  public void killReportsAThreadThatWillNotEnd() throws InterruptedException {
    Object heldByDriver = new Object();
    Thread thread =
        app.spawn(
            "stuck",
            () -> {
              try {
                LockSupport.park();
              } finally {
                synchronized (heldByDriver) {
                  Work.tick();
                }
              }
            });
    app.run();
    synchronized (heldByDriver) {
      assertFalse(app.process.kill(Duration.ofMillis(20)));
    }
    thread.join();
  }

  @Test
  public void globalStateIsRestored() {
    Supplier<List<Object>> state =
        () ->
            Arrays.asList(
                Locale.getDefault(),
                Locale.getDefault(Locale.Category.FORMAT),
                TimeZone.getDefault().getID(),
                System.getProperty("set.by.app"),
                Security.getProperty("set.by.app"),
                List.of(Security.getProviders()),
                CookieHandler.getDefault(),
                HttpURLConnection.getFollowRedirects(),
                java.util.logging.Logger.getLogger("").getHandlers().length,
                System.out);
    List<Object> before = state.get();
    for (int life = 0; life < 2; life++) {
      app.onMain(
          () -> {
            Locale.setDefault(Locale.JAPAN);
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
            System.setProperty("set.by.app", "yes");
            Security.setProperty("set.by.app", "yes");
            Security.removeProvider("SunJCE");
            CookieHandler.setDefault(new CookieManager());
            HttpURLConnection.setFollowRedirects(false);
            URL.setURLStreamHandlerFactory(protocol -> null);
            java.util.logging.Logger.getLogger("")
                .addHandler(new java.util.logging.StreamHandler());
            System.setOut(new PrintStream(OutputStream.nullOutputStream()));
          });
      app.restart(1);
      assertEquals(before, state.get());
    }
  }

  @Test
  public void aDeadProcessHoldsNoFileLock() throws IOException {
    Path file = folder.newFile().toPath();
    Callable<FileLock> lock = () -> FileChannel.open(file, StandardOpenOption.WRITE).lock();
    FileLock first = app.call(lock);
    app.restart(1);
    app.call(lock).channel().close();
    Reference.reachabilityFence(first);
  }

  @Test
  public void theCommonPoolServesEveryProcess() {
    for (int life = 0; life < 3; life++) {
      assertTrue(app.call(() -> CompletableFuture.supplyAsync(AppProcess::isAppThread).get()));
      assertEquals(4950, (int) app.call(() -> IntStream.range(0, 100).parallel().sum()));
      app.spawn("main", () -> ForkJoinPool.commonPool().submit(() -> LockSupport.park()));
      app.run();
      app.restart(1);
    }
  }

  @Test
  public void onlyAllowedFinalizersRun() throws InterruptedException {
    class Finalized {
      final CountDownLatch done;

      Finalized(CountDownLatch done) {
        this.done = done;
      }

      @Override
      @SuppressWarnings("removal")
      protected void finalize() {
        done.countDown();
      }
    }
    class Allowed extends Finalized {
      Allowed(CountDownLatch done) {
        super(done);
      }
    }
    CountDownLatch forbidden = new CountDownLatch(1);
    CountDownLatch allowed = new CountDownLatch(1);
    Phone.setFinalizable(type -> type == Allowed.class);
    ReferenceQueue<Object> freed = new ReferenceQueue<>();
    List<Reference<Object>> objects =
        List.of(
            new PhantomReference<>(new Finalized(forbidden), freed),
            new PhantomReference<>(new Allowed(allowed), freed));
    for (int left = objects.size(); left > 0; left -= freed.remove(10) == null ? 0 : 1) {
      System.gc();
    }
    Reference.reachabilityFence(objects);
    assertEquals(0, allowed.getCount());
    assertEquals(1, forbidden.getCount());
  }
}
