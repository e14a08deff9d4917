package capuchin.jvm;

import capuchin.jvm.hotspot.Fields;
import java.lang.reflect.Field;
import java.security.SecureRandom;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Makes every generator that the app did not seed itself a function of the process's seed. */
public final class Randomness {
  private static final String THREAD_LOCAL_RANDOM = "java.util.concurrent.ThreadLocalRandom";

  private static final AtomicLong[] SEEDERS = {
    Fields.getStatic("java.util.Random", "seedUniquifier", AtomicLong.class),
    Fields.getStatic("java.util.SplittableRandom", "defaultGen", AtomicLong.class),
    Fields.getStatic(THREAD_LOCAL_RANDOM, "seeder", AtomicLong.class),
  };
  private static final AtomicInteger PROBES =
      Fields.getStatic(THREAD_LOCAL_RANDOM, "probeGenerator", AtomicInteger.class);
  private static final Random[] SHARED = {mathGenerator("Math"), mathGenerator("StrictMath")};
  private static final Field SHUFFLER = Fields.of("java.util.Collections", "r");

  private final SplittableRandom source;

  Randomness(long seed) {
    source = new SplittableRandom(seed);
  }

  synchronized void seedJdkGenerators() {
    for (AtomicLong seeder : SEEDERS) {
      // Odd, because Random steps its seeder by multiplying.
      seeder.set(source.nextLong() | 1);
    }
    for (Random shared : SHARED) {
      shared.setSeed(source.nextLong());
    }
    PROBES.set(0);
    Fields.setStatic(SHUFFLER, new Random(source.nextLong()));
  }

  /** Stands in for {@code SecureRandom.nextBytes} on app threads, and so serves UUID too. */
  public static void nextBytes(SecureRandom unused, byte[] bytes) {
    Randomness randomness = AppThread.current().process.randomness;
    synchronized (randomness) {
      randomness.source.nextBytes(bytes);
    }
  }

  public static byte[] generateSeed(SecureRandom random, int length) {
    if (length < 0) {
      throw new IllegalArgumentException("numBytes cannot be negative");
    }
    byte[] seed = new byte[length];
    nextBytes(random, seed);
    return seed;
  }

  private static Random mathGenerator(String owner) {
    return Fields.getStatic(
        "java.lang." + owner + "$RandomNumberGeneratorHolder",
        "randomNumberGenerator",
        Random.class);
  }
}
