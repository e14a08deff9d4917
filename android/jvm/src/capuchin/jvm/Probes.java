package capuchin.jvm;

/** Coverage probes. */
public final class Probes {
  private Probes() {}
  public static void map(java.nio.file.Path file) throws java.io.IOException { throw new UnsupportedOperationException("not written yet"); }
  public static void hit(int probe) { throw new UnsupportedOperationException("not written yet"); }
}
