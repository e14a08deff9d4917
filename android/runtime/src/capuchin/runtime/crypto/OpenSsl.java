package capuchin.runtime.crypto;

import com.android.org.conscrypt.OpenSSLProvider;
import java.security.Provider;
import java.util.Set;

/**
 * The security provider "AndroidOpenSSL", which is Conscrypt. What most apps start with needs none
 * of its native code.
 */
final class OpenSsl extends LazyProvider {
  private static final long serialVersionUID = 1L;
  private static final String CONSCRYPT = "com.android.org.conscrypt.";
  private static final Set<String> OF_OTHERS =
      Set.of("CertPathBuilder", "CertPathValidator", "CertStore", "KeyStore");

  private static final class Real {
    static final Provider PROVIDER = new OpenSSLProvider();
  }

  OpenSsl() {
    super("AndroidOpenSSL", "1.0", "Android's OpenSSL-backed security provider");
    put("SecureRandom.SHA1PRNG", CONSCRYPT + "OpenSSLRandom");
    put("CertificateFactory.X509", CONSCRYPT + "OpenSSLX509CertificateFactory");
    put("Alg.Alias.CertificateFactory.X.509", "X509");
    // A digest is the same whoever computes it.
    put("MessageDigest.MD5", "sun.security.provider.MD5");
    put("MessageDigest.SHA-1", "sun.security.provider.SHA");
    put("Alg.Alias.MessageDigest.SHA", "SHA-1");
    put("Alg.Alias.MessageDigest.SHA1", "SHA-1");
    put("MessageDigest.SHA-256", "sun.security.provider.SHA2$SHA256");
  }

  @Override
  Provider source() {
    return Real.PROVIDER;
  }

  @Override
  boolean offers(String type, String algorithm) {
    return !OF_OTHERS.contains(type);
  }
}
