package capuchin.runtime.shadows;

import capuchin.hidden.Reflect;
import capuchin.runtime.crypto.Authorities;
import capuchin.runtime.crypto.Providers;
import java.io.File;
import java.security.cert.X509Certificate;
import java.util.List;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Tells the framework where the system's authorities are, and has it trust simulated servers. */
public final class TrustShadows {
  private static final String TRUST_MANAGER = "com.android.org.conscrypt.TrustManagerImpl";
  private static final String PINNING = "android.security.net.config.NetworkSecurityTrustManager";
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

  /** An app may trust only an authority of its own, whose key no simulated server can have. */
  @Implements(className = TRUST_MANAGER)
  public static final class ShadowTrustManager {
    @RealObject private Object manager;

    @Implementation
    public List<X509Certificate> checkTrusted(
        X509Certificate[] chain,
        byte[] ocsp,
        byte[] timestamps,
        String authType,
        String host,
        boolean isClient) {
      return Authorities.isSimulated(chain)
          ? List.of(chain)
          : Originals.call(
              Reflect.type(TRUST_MANAGER),
              manager,
              "checkTrusted",
              chain,
              ocsp,
              timestamps,
              authType,
              host,
              isClient);
    }
  }

  /** For the pins in the network security configuration. */
  @Implements(className = PINNING)
  public static final class ShadowPinning {
    @RealObject private Object manager;

    @Implementation
    public void checkPins(List<X509Certificate> chain) {
      if (!Authorities.isSimulated(chain.toArray(X509Certificate[]::new))) {
        Originals.call(Reflect.type(PINNING), manager, "checkPins", chain);
      }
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
