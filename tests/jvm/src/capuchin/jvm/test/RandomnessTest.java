package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

public final class RandomnessTest {
  @Rule public final App app = new App();

  private List<Object> draw() {
    return app.call(
        () -> {
          List<Integer> cards = new ArrayList<>(IntStream.range(0, 20).boxed().toList());
          Collections.shuffle(cards);
          List<Object> drawn =
              new ArrayList<>(
                  List.of(
                      cards,
                      new Random().nextLong(),
                      Math.random(),
                      ThreadLocalRandom.current().nextLong(),
                      new SplittableRandom().nextLong(),
                      new SecureRandom().nextLong(),
                      Arrays.toString(SecureRandom.getSeed(8)),
                      UUID.randomUUID()));
          Thread.yield();
          drawn.add(new Object().hashCode());
          return drawn;
        });
  }

  @Test
  public void theSameSeedGivesTheSameNumbers() {
    List<Object> first = draw();
    app.reinstall(1);
    assertEquals(first, draw());
  }

  @Test
  public void anotherSeedGivesOtherNumbers() {
    List<Object> first = draw();
    app.reinstall(2);
    assertTrue(Collections.disjoint(first, draw()));
  }

  @Test
  public void aRestartedProcessDoesNotRepeatItself() {
    List<Object> first = draw();
    app.restart(1);
    assertTrue(Collections.disjoint(first, draw()));
  }

  @Test
  public void threadsHaveTheSameNamesAndIdsInEveryProcess() {
    Callable<String> describe =
        () -> {
          Thread plain = new Thread();
          Thread pooled = Executors.defaultThreadFactory().newThread(() -> {});
          return plain.getName()
              + " "
              + pooled.getName()
              + " "
              + Thread.class.getMethod("getId").invoke(pooled);
        };
    assertEquals("Thread-2 pool-1-thread-1 4", app.call(describe));
    app.restart(1);
    assertEquals("Thread-2 pool-1-thread-1 4", app.call(describe));
  }
}
