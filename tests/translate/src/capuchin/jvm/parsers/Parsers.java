package capuchin.jvm.parsers;

/** Stands in for the runtime's class. tests/libraries/clients shows the real one at work. */
public final class Parsers {
  private Parsers() {}

  public static void looksUp(Object map, Object key) {}

  public static void compares(Object left, Object right) {}

  public static void comparesWithConstant(Object left, Object right) {}

  public static void findsProperty(Object model, Object key) {}
}
