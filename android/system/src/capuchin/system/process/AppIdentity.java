package capuchin.system.process;

/** The ids by which the system knows the app. */
public final class AppIdentity {
  public static final int UID = 10_123;
  public static final int PID = 4321;

  private AppIdentity() {}
}
