package capuchin.translate;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import capuchin.jvm.Probes;
import capuchin.jvm.Work;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;

/** Probes and ticks at work, in samples/Sample.smali. Its probe table is checked in C++. */
public final class InstrumentationTest {
  @ClassRule public static final Toolchain TOOLS = new Toolchain();

  private static Path jar;
  private static Class<?> sample;

  @BeforeClass
  public static void translate() throws Exception {
    jar = TOOLS.translate(Toolchain.BUILT.resolve("sample.dex"));
    sample = Toolchain.loader(jar).loadClass("sample.Sample");
  }

  @Test
  public void probesFollowThePathTaken() {
    assertEquals(List.of(0, 2, 3), Probes.hitBy(() -> Calls.outcome(sample, "absolute", -5)));
    assertEquals(List.of(0, 1, 3), Probes.hitBy(() -> Calls.outcome(sample, "absolute", 5)));
  }

  @Test
  public void aLoopTicksOnceARoundAndOnceOnEntry() {
    Work.stopAfter(4);
    assertEquals(null, Calls.outcome(sample, "countDown", new Object(), 3));
    assertEquals("throws Error", Calls.outcome(sample, "countDown", new Object(), 0));
  }

  @Test
  public void aLoopThatIsStoppedReleasesItsMonitor() {
    Object lock = new Object();
    Work.stopAfter(10);
    assertEquals("throws Error", Calls.outcome(sample, "countDown", lock, -1));
    assertFalse(Thread.holdsLock(lock));
  }

  @Test
  public void aLoopThroughAHandlerTicks() {
    Work.stopAfter(10);
    assertEquals("throws Error", Calls.outcome(sample, "retryForever"));
  }

  @Test
  public void bothCompilersTakeAMethodWithAMonitor() throws Exception {
    for (String level : List.of("1", "4")) {
      Path log = TOOLS.newFile().toPath();
      Toolchain.Run run =
          Toolchain.run(
              List.of(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:+UnlockDiagnosticVMOptions",
                  "-XX:-BytecodeVerificationRemote",
                  "-Xbatch",
                  "-XX:TieredStopAtLevel=" + level,
                  "-XX:CompileCommand=compileonly,sample.Sample::countDown",
                  "-XX:+PrintCompilation",
                  "-Xlog:monitormismatch:file=" + log,
                  "-cp",
                  jar + ":" + Toolchain.BUILT.resolve("classes"),
                  "sample.Sample"));
      assertTrue(
          run.output(), run.output().matches("(?s).* " + level + " +sample.Sample::countDown.*"));
      assertFalse(run.output(), run.output().contains("SKIPPED"));
      assertEquals("", Files.readString(log));
    }
  }
}
