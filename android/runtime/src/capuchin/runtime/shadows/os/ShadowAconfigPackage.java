package capuchin.runtime.shadows.os;

import capuchin.hidden.Reflect;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/**
 * Gives each aconfig flag its default. Without a package to ask, Android's modules would also turn
 * off the flags that are final in this version.
 */
@Implements(className = ShadowAconfigPackage.NAME, minSdk = 36)
public final class ShadowAconfigPackage {
  static final String NAME = "android.os.flagging.AconfigPackage";

  @Implementation
  public static Object load(String name) {
    return Reflect.construct(Reflect.type(NAME));
  }

  @Implementation
  public static boolean getBooleanFlagValue(String flag, boolean fallback) {
    return fallback;
  }
}
