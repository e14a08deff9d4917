package capuchin.runtime.shadows.os;

import android.os.SystemClock;
import capuchin.hidden.Reflect;
import capuchin.jvm.VirtualClock;
import capuchin.system.packages.Features;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/**
 * The shared memory through which the system tells every process of changes. The framework's caches
 * of answers find no version number there, so they stay off.
 */
@Implements(className = "com.android.internal.os.ApplicationSharedMemory", minSdk = 36)
public final class ShadowSharedMemory {
  /** It only needs to differ from zero, which stands for memory that is not mapped. */
  private static final long ADDRESS = 1;

  @Implementation
  public static long nativeMap(int descriptor, boolean mutable) {
    return ADDRESS;
  }

  @Implementation
  public static int[] nativeReadSystemFeaturesCache(long address) {
    Class<?> cache = Reflect.type("android.content.pm.SystemFeaturesCache");
    return Reflect.call(Reflect.construct(cache, Features.named()), "getSdkFeatureVersions");
  }

  @Implementation
  public static long nativeGetLatestNetworkTimeUnixEpochMillisAtZeroElapsedRealtimeMillis(
      long address) {
    return VirtualClock.wallMillis() - SystemClock.elapsedRealtime();
  }

  @Implementation(minSdk = 37)
  public static float nativeGetCurrentAnimatorScale(long address) {
    return 1;
  }
}
