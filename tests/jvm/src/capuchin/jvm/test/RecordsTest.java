package capuchin.jvm.test;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import capuchin.jvm.Probes;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public final class RecordsTest {
  @Rule public final App app = new App();
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void probesReachTheFileExceptWhileUnwinding() throws IOException {
    Path file = Files.write(folder.newFile().toPath(), new byte[9]);
    Probes.map(file);
    app.spawn(
        "main",
        () -> {
          try {
            Probes.hit(1);
            LockSupport.park();
          } finally {
            Probes.hit(2);
          }
        });
    app.run();
    app.restart(1);
    app.onMain(() -> Probes.hit(3));
    assertArrayEquals(new byte[] {0, 1, 0, 2, 0, 0, 0, 0, 2}, Files.readAllBytes(file));
  }

  @Test
  public void onlyTheProbesOfTheLatestProcessHoldItsStamp() throws IOException {
    Path file = Files.write(folder.newFile().toPath(), new byte[] {7, 0, 0, 0, 0, 0, 7});
    Probes.map(file);
    app.restart(1);
    assertEquals("it goes on from the worker before", 8, Probes.stamp());
    app.onMain(() -> Probes.hit(1));
    for (int i = 0; i < 300; i++) {
      app.restart(1);
      app.onMain(() -> Probes.hit(2));
      byte[] hits = Files.readAllBytes(file);
      assertEquals((byte) Probes.stamp(), hits[2]);
      assertTrue(hits[0] != 0 && hits[0] != hits[2] && hits[1] != 0 && hits[1] != hits[2]);
    }
  }

  @Test
  public void limitsAreCountedUntilDrained() {
    Limits.record(LimitKind.OPENGL);
    Limits.count(LimitKind.OPENGL);
    Limits.record(LimitKind.NATIVE_LIBRARY, "libx.so");
    assertEquals(Map.of("OpenGL", 2, "native library libx.so", 1), Limits.drain());
    assertEquals(Map.of(), Limits.drain());
  }

  @Test
  public void aMarkIsFoundThroughCausesOnly() {
    Error marked = Limits.mark(new Error(), LimitKind.OPENGL);
    assertEquals(Optional.of("OpenGL"), Limits.causeOf(new RuntimeException(marked)));
    RuntimeException unrelated = new RuntimeException();
    unrelated.addSuppressed(marked);
    assertEquals(Optional.empty(), Limits.causeOf(unrelated));
  }
}
