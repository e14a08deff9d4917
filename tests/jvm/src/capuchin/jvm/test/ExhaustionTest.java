package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import capuchin.jvm.AppHeap;
import capuchin.jvm.AppProcess;
import capuchin.jvm.Outcome;
import capuchin.jvm.VirtualClock;
import capuchin.jvm.Work;
import capuchin.jvm.limits.Limits;
import java.io.IOException;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;

/** Apps that take all the memory, threads or CPU time that they can get. */
public final class ExhaustionTest {
  private static final int MEGABYTE = 1 << 20;

  @Rule public final App app = new App();

  @After
  public void forgetLargeHeap() {
    AppHeap.setLarge(false);
  }

  private static byte[] allocate(int megabytes) {
    AppHeap.beforeArray(megabytes * MEGABYTE, 1);
    return new byte[megabytes * MEGABYTE];
  }

  /** How many megabytes the app can keep. */
  private int fillHeap() {
    return app.call(
        () -> {
          List<byte[]> kept = new ArrayList<>();
          try {
            while (true) {
              kept.add(allocate(8));
            }
          } catch (OutOfMemoryError full) {
            assertTrue(full.getMessage(), full.getMessage().startsWith("Failed to allocate"));
            return kept.size() * 8;
          }
        });
  }

  @Test
  public void theAppGetsItsLimitAndLittleMore() {
    assertEquals(256 + 24, fillHeap(), 24);
    AppHeap.setLarge(true);
    app.restart(1);
    assertEquals(512 + 24, fillHeap(), 24);
  }

  @Test
  public void garbageAndTheRuntimesObjectsAreNotTheApps() {
    byte[] runtimes = new byte[200 * MEGABYTE];
    System.gc();
    app.restart(1);
    app.onMain(
        () -> {
          byte[] kept = allocate(200);
          for (int count = 0; count < 10; count++) {
            allocate(50);
          }
          Reference.reachabilityFence(kept);
        });
    Reference.reachabilityFence(runtimes);
  }

  @Test
  public void onlyThreadsThatLastAreTooMany() {
    app.onMain(
        () -> {
          for (int count = 0; count < 1200; count++) {
            App.start("short", () -> {});
          }
          OutOfMemoryError error =
              assertThrows(
                  OutOfMemoryError.class,
                  () -> {
                    while (true) {
                      App.start("long", LockSupport::park);
                    }
                  });
          assertFalse(Limits.causeOf(error).isPresent());
        });
  }

  @Test
  public void aProgramThatCannotStartTakesTime() {
    app.onMain(() -> assertThrows(IOException.class, new ProcessBuilder("sh")::start));
    assertEquals(20, app.elapsedMillis());
  }

  @Test
  public void aLoopThatOnlyReadsTheClockIsUnwound() {
    app.spawn(
        "poller",
        () -> {
          while (true) {
            VirtualClock.uptimeMillis();
          }
        });
    assertEquals(Outcome.WORK_SPENT, app.process.runFor(App.DAY, Work.QUANTUM));
    assertTrue(app.process.kill());
  }

  /** Counted work alone would let the run take hours. */
  @Test
  public void aThreadWhoseRoundsAreCostlyLetsTheOthersRun() {
    app.spawn(
        "spinner",
        () -> {
          while (true) {
            Work.tick();
            "abc".repeat(100_000).hashCode();
          }
        });
    app.process.spawnMain(
        () -> {
          LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
          AppProcess.stopRun();
        });
    assertEquals(Outcome.STOPPED, app.run());
  }
}
