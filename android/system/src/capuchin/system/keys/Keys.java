package capuchin.system.keys;

import android.security.keystore.KeyGenParameterSpec;
import java.security.Key;
import java.security.KeyStore;
import java.util.Map;
import java.util.TreeMap;

/**
 * The app's keys in "AndroidKeyStore". They are ordinary software keys, so any provider's ciphers
 * take them, and the restrictions that they were made with are not enforced.
 */
public final class Keys {
  /** {@code spec} is null for an entry that was imported. */
  record Stored(KeyStore.Entry entry, KeyGenParameterSpec spec, long createdMillis) {
    Key key() {
      return switch (entry) {
        case KeyStore.SecretKeyEntry secret -> secret.getSecretKey();
        case KeyStore.PrivateKeyEntry pair -> pair.getPrivateKey();
        default -> null;
      };
    }
  }

  final Map<String, Stored> byAlias = new TreeMap<>();

  /** A new service provider interface for one of the provider's services. */
  public Object engine(String type, String algorithm) {
    return switch (type) {
      case "KeyStore" -> new Store(this);
      case "KeyGenerator" -> new SecretKeys(this, algorithm);
      case "KeyPairGenerator" -> new KeyPairs(this, algorithm);
      case "SecretKeyFactory" -> new KeyInfos.OfSecretKeys(this);
      case "KeyFactory" -> new KeyInfos.OfPrivateKeys(this);
      default -> throw new IllegalArgumentException(type);
    };
  }

  void put(String alias, KeyStore.Entry entry, KeyGenParameterSpec spec) {
    byAlias.put(alias, new Stored(entry, spec, System.currentTimeMillis()));
  }
}
