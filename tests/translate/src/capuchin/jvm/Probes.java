package capuchin.jvm;

import java.util.ArrayList;
import java.util.List;

/** Stands in for the runtime's class, and lets a test watch the probes. */
public final class Probes {
  private static List<Integer> watched;

  private Probes() {}

  public static void hit(int probe) {
    if (watched != null) {
      watched.add(probe);
    }
  }

  public static List<Integer> hitBy(Runnable action) {
    watched = new ArrayList<>();
    try {
      action.run();
      return watched;
    } finally {
      watched = null;
    }
  }
}
