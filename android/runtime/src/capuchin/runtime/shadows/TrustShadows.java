package capuchin.runtime.shadows;

import capuchin.hidden.Reflect;
import capuchin.runtime.crypto.Providers;
import java.io.File;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Tells the framework where the system's certificate authorities are. */
public final class TrustShadows {
  private static final String STORE_FOLDERS =
      "com.android.org.conscrypt.TrustedCertificateStore$PreloadHolder";

  private TrustShadows() {}

  /** For the network security configuration. */
  @Implements(className = "android.security.net.config.SystemCertificateSource")
  public static final class ShadowSystemCertificateSource {
    @Implementation
    public static File getDirectory() {
      return Providers.authorities().toFile();
    }
  }

  /** For "AndroidCAStore". The main thread sets the user's folders as it starts. */
  @Implements(className = STORE_FOLDERS)
  public static final class ShadowStoreFolders {
    @Implementation
    public static void __staticInitializer__() {
      Reflect.set(
          Reflect.type(STORE_FOLDERS), "defaultCaCertsSystemDir", Providers.authorities().toFile());
    }
  }
}
