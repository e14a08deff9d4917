package capuchin.runtime.shadows.media;

import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Makes Android 17 take a codec's capabilities from Java, since their native form is not here. */
@Implements(
    className = "com.android.internal.hidden_from_bootclasspath.android.media.codec.Flags",
    minSdk = 37)
public final class ShadowCodecFlags {
  @Implementation
  public static boolean nativeCapabilites() {
    return false;
  }
}
