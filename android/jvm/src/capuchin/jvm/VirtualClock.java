package capuchin.jvm;

/** The phone's clock. */
public final class VirtualClock {
  private VirtualClock() {}
  public static long uptimeNanos() { throw new UnsupportedOperationException("not written yet"); }
  public static long uptimeMillis() { throw new UnsupportedOperationException("not written yet"); }
  public static long wallMillis() { throw new UnsupportedOperationException("not written yet"); }
  public static void reset() { throw new UnsupportedOperationException("not written yet"); }
}
