package capuchin.runtime.shadows.os;

import android.os.SystemClock;
import capuchin.jvm.VirtualClock;
import java.util.concurrent.TimeUnit;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Puts Android's clocks on virtual time. */
public final class TimeShadows {
  private TimeShadows() {}

  @Implements(SystemClock.class)
  public static final class ShadowSystemClock {
    @Implementation
    public static long uptimeMillis() {
      return VirtualClock.uptimeMillis();
    }

    @Implementation
    public static long uptimeNanos() {
      return VirtualClock.uptimeNanos();
    }

    @Implementation
    public static long elapsedRealtime() {
      return VirtualClock.uptimeMillis();
    }

    @Implementation
    public static long elapsedRealtimeNanos() {
      return VirtualClock.uptimeNanos();
    }

    @Implementation
    public static long currentThreadTimeMillis() {
      return VirtualClock.uptimeMillis();
    }

    @Implementation
    public static long currentTimeMicro() {
      return TimeUnit.MILLISECONDS.toMicros(VirtualClock.wallMillis());
    }
  }
}
