package capuchin.system.process;

/** Who the app is to the system. */
public final class Identity {
  public static final int UID = 10_123;
  public static final int PID = 4321;

  private Identity() {}
}
