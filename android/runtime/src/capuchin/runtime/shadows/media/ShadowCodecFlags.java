package capuchin.runtime.shadows.media;

import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Android 17 has a codec's capabilities both in Java and in native code, which is not here. */
@Implements(
    className = "com.android.internal.hidden_from_bootclasspath.android.media.codec.Flags",
    minSdk = 37)
public final class ShadowCodecFlags {
  @Implementation
  public static boolean nativeCapabilites() {
    return false;
  }
}
