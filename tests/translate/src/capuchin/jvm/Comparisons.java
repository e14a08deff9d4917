package capuchin.jvm;

/** Stands in for the runtime's class. tests/apps/secret-code shows the real one at work. */
public final class Comparisons {
  private Comparisons() {}

  public static void objects(Object left, Object right) {}

  public static void ints(int left, int right) {}

  public static void longs(long left, long right) {}

  public static void floats(float left, float right) {}

  public static void doubles(double left, double right) {}
}
