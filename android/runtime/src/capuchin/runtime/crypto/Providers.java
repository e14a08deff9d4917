package capuchin.runtime.crypto;

import capuchin.hidden.Reflect;
import com.android.org.conscrypt.JSSEProvider;
import java.nio.file.Path;
import java.security.Provider;

/** A phone's security providers, in their order. Android itself puts "AndroidNSSP" before them. */
public final class Providers {
  private static Path image;

  private Providers() {}

  /** Takes the place of the JDK's. {@code systemImage} holds the native code and the CAs. */
  public static void install(Path systemImage) {
    image = systemImage;
    Provider openSsl = new OpenSsl();
    Provider[] all = {
      openSsl,
      new CertPaths(),
      new KeyStoreProviders.Operations(openSsl),
      new BouncyCastle(),
      new JSSEProvider(),
      new KeyStoreProviders.Keys()
    };
    Object list =
        Reflect.call(Reflect.type("sun.security.jca.ProviderList"), "newList", (Object) all);
    Reflect.call(Reflect.type("sun.security.jca.Providers"), "setProviderList", list);
  }

  /** The folder of the certificates that the system trusts. */
  public static Path authorities() {
    return Authorities.folder(image);
  }

  static Path nativeLibrary() {
    return image.resolve("lib/libjavacrypto.so");
  }

  /** On Android these are OpenJDK's too. */
  private static final class CertPaths extends Provider {
    private static final long serialVersionUID = 1L;
    private static final String PACKAGE = "sun.security.provider.certpath.";

    CertPaths() {
      super("CertPathProvider", "1.0", "Provider of CertPathBuilder and CertPathVerifier");
      put("CertPathBuilder.PKIX", PACKAGE + "SunCertPathBuilder");
      put("CertPathValidator.PKIX", PACKAGE + "PKIXCertPathValidator");
    }
  }
}
