package capuchin.jvm;

/** Stands in for the runtime's class, and lets a test stop a loop. */
public final class Work {
  private static int ticksLeft = -1;

  private Work() {}

  public static void tick() {
    if (ticksLeft >= 0 && ticksLeft-- == 0) {
      throw new Error("stopped");
    }
  }

  public static void caught() {}

  public static void stopAfter(int ticks) {
    ticksLeft = ticks;
  }
}
