package capuchin.jvm;

/** What the Android side tells the Java library about the phone. */
public final class Phone {
  private Phone() {}
  public static void setTempDirectory(String path) { throw new UnsupportedOperationException("not written yet"); }
  public static void setNetworkPolicy(Runnable check) { throw new UnsupportedOperationException("not written yet"); }
}
