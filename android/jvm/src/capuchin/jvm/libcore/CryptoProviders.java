package capuchin.jvm.libcore;

import capuchin.jvm.Limits;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Android's security providers, which {@code java.security} lists after the JDK's. So they serve
 * apps that ask for them by name, and algorithms that the JDK lacks.
 */
public final class CryptoProviders {
  private CryptoProviders() {}

  public static String defaultKeyStoreType() {
    return "BKS";
  }

  /** Loaded when first needed, since that takes a good part of a second. */
  private static final class RealBouncyCastle {
    static final Provider PROVIDER = load();

    private static Provider load() {
      try {
        return (Provider)
            ClassLoader.getSystemClassLoader()
                .loadClass("org.bouncycastle.jce.provider.BouncyCastleProvider")
                .getConstructor()
                .newInstance();
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Bouncy Castle is not on the class path", e);
      }
    }
  }

  /** "BC". */
  public static final class BouncyCastle extends Provider {
    private static final long serialVersionUID = 1L;

    public BouncyCastle() {
      super("BC", "1.68", "Bouncy Castle");
    }

    @Override
    public Service getService(String type, String algorithm) {
      return RealBouncyCastle.PROVIDER.getService(type, algorithm);
    }
  }

  /** "AndroidOpenSSL", made of the JDK's algorithms and Bouncy Castle's. */
  public static final class OpenSsl extends Provider {
    private static final long serialVersionUID = 1L;
    private static final List<String> JDK_PROVIDERS =
        List.of("SUN", "SunRsaSign", "SunEC", "SunJSSE", "SunJCE");

    public OpenSsl() {
      super("AndroidOpenSSL", "1.0", "Android's OpenSSL-backed security provider");
    }

    @Override
    public Service getService(String type, String algorithm) {
      // Android's names for paddings and modes are Bouncy Castle's.
      if (!type.equals("Cipher")) {
        for (String name : JDK_PROVIDERS) {
          Provider jdk = Security.getProvider(name);
          Service service = jdk == null ? null : jdk.getService(type, jdkName(type, algorithm));
          if (service != null) {
            return service;
          }
        }
      }
      return RealBouncyCastle.PROVIDER.getService(type, algorithm);
    }

    private static String jdkName(String type, String algorithm) {
      return switch (type + "." + algorithm) {
        case "KeyManagerFactory.X509" -> "PKIX";
        // No certificate is ever checked, so the store may be empty.
        case "KeyStore.AndroidCAStore" -> "PKCS12";
        default -> algorithm;
      };
    }
  }

  /** "AndroidKeyStoreBCWorkaround", by which apps name the ciphers for the key store's keys. */
  public static final class KeyStoreOperations extends Provider {
    private static final long serialVersionUID = 1L;

    public KeyStoreOperations() {
      super("AndroidKeyStoreBCWorkaround", "1.0", "Operations on Android KeyStore's keys");
    }

    @Override
    public Service getService(String type, String algorithm) {
      return Set.of("Cipher", "Mac", "Signature").contains(type)
          ? new OpenSsl().getService(type, algorithm)
          : null;
    }
  }

  /** "AndroidKeyStore". Its keys belong to the phone; without one, every use is a limit. */
  public static final class HardwareKeyStore extends Provider {
    private static final long serialVersionUID = 1L;
    private static final String NAME = "AndroidKeyStore";

    private static volatile BiFunction<String, String, Object> engines;

    /** {@code phone} makes the engine for a type of service and an algorithm. */
    public static void serveWith(BiFunction<String, String, Object> phone) {
      engines = phone;
    }

    public HardwareKeyStore() {
      super(NAME, "1.0", "Android KeyStore security provider");
    }

    @Override
    public Service getService(String type, String algorithm) {
      boolean offered =
          switch (type) {
            case "KeyStore" -> algorithm.equalsIgnoreCase(NAME);
            case "KeyPairGenerator", "KeyFactory" -> Set.of("RSA", "EC").contains(algorithm);
            case "KeyGenerator", "SecretKeyFactory" ->
                algorithm.equals("AES") || algorithm.startsWith("HmacSHA");
            default -> false;
          };
      return offered ? new OfPhone(this, type, algorithm) : null;
    }

    private static final class OfPhone extends Service {
      OfPhone(Provider provider, String type, String algorithm) {
        super(provider, type, algorithm, OfPhone.class.getName(), null, null);
      }

      @Override
      public Object newInstance(Object parameter) throws NoSuchAlgorithmException {
        if (engines != null) {
          return engines.apply(getType(), getAlgorithm());
        }
        throw Limits.mark(new NoSuchAlgorithmException(NAME + " is not available"), NAME);
      }
    }
  }
}
