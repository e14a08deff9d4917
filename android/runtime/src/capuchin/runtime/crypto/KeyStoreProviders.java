package capuchin.runtime.crypto;

import java.security.Provider;
import java.util.Set;
import java.util.function.BiFunction;

/** The providers of "AndroidKeyStore", whose keys belong to the system. */
public final class KeyStoreProviders {
  private static final String NAME = "AndroidKeyStore";

  private static volatile BiFunction<String, String, Object> engines;

  private KeyStoreProviders() {}

  /** {@code system} makes the engine for a type of service and an algorithm. */
  public static void serveWith(BiFunction<String, String, Object> system) {
    engines = system;
  }

  /** By its name apps ask for the ciphers of the store's keys, which here are ordinary keys. */
  static final class Operations extends LazyProvider {
    private static final long serialVersionUID = 1L;

    private final Provider software;

    Operations(Provider software) {
      super(NAME + "BCWorkaround", "1.0", "Android KeyStore security provider to work around BC");
      this.software = software;
    }

    @Override
    Provider source() {
      return software;
    }

    @Override
    boolean offers(String type, String algorithm) {
      return Set.of("Cipher", "Mac", "Signature").contains(type);
    }
  }

  static final class Keys extends Provider {
    private static final long serialVersionUID = 1L;

    Keys() {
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
      return offered ? new OfSystem(this, type, algorithm) : null;
    }
  }

  private static final class OfSystem extends Provider.Service {
    OfSystem(Provider provider, String type, String algorithm) {
      super(provider, type, algorithm, OfSystem.class.getName(), null, null);
    }

    @Override
    public Object newInstance(Object parameter) {
      return engines.apply(getType(), getAlgorithm());
    }
  }
}
