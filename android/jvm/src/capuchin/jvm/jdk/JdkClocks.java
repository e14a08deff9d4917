package capuchin.jvm.jdk;

import capuchin.jvm.AppProcess;
import capuchin.jvm.VirtualClock;
import java.time.Instant;

/** The clocks inside the JDK, which serves the driver as well as the app. */
public final class JdkClocks {
  private JdkClocks() {}

  public static long nanoTime() {
    return AppProcess.isAppThread() ? VirtualClock.uptimeNanos() : System.nanoTime();
  }

  public static long currentTimeMillis() {
    return AppProcess.isAppThread() ? VirtualClock.wallMillis() : System.currentTimeMillis();
  }

  /** Only for app threads. */
  public static Instant currentInstant() {
    return Instant.ofEpochMilli(VirtualClock.wallMillis());
  }
}
