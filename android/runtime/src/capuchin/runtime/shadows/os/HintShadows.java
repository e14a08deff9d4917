package capuchin.runtime.shadows.os;

import android.os.PerformanceHintManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Accepts performance hints, which change nothing. */
public final class HintShadows {
  private HintShadows() {}

  @Implements(PerformanceHintManager.class)
  public static final class ShadowPerformanceHintManager {
    private static final long FRAME_NANOS = 16_666_666;

    /** Any number but zero says that it exists. */
    @Implementation
    public static long nativeAcquireManager() {
      return 1;
    }

    @Implementation
    public static long nativeCreateSession(long manager, int[] threads, long target) {
      return 1;
    }

    @Implementation
    public static long nativeGetPreferredUpdateRateNanos(long manager) {
      return FRAME_NANOS;
    }
  }
}
