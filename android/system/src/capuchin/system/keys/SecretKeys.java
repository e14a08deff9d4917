package capuchin.system.keys;

import android.security.keystore.KeyGenParameterSpec;
import capuchin.system.binder.Refusal;
import java.security.InvalidAlgorithmParameterException;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Set;
import javax.crypto.KeyGeneratorSpi;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/** Generates AES and HMAC keys into the key store. */
final class SecretKeys extends KeyGeneratorSpi {
  private final Keys keys;
  private final String algorithm;
  private KeyGenParameterSpec spec;

  SecretKeys(Keys keys, String algorithm) {
    this.keys = keys;
    this.algorithm = algorithm;
  }

  @Override
  protected void engineInit(SecureRandom random) {
    throw Refusal.of(
        new UnsupportedOperationException(
            "Cannot initialize without a KeyGenParameterSpec parameter"));
  }

  @Override
  protected void engineInit(int bits, SecureRandom random) {
    engineInit(random);
  }

  @Override
  protected void engineInit(AlgorithmParameterSpec parameters, SecureRandom random)
      throws InvalidAlgorithmParameterException {
    if (!(parameters instanceof KeyGenParameterSpec given)) {
      throw Refusal.of(
          new InvalidAlgorithmParameterException(
              "Cannot initialize without a KeyGenParameterSpec parameter"));
    }
    if (algorithm.equals("AES") && !Set.of(-1, 128, 192, 256).contains(given.getKeySize())) {
      throw Refusal.of(
          new InvalidAlgorithmParameterException("Unsupported key size: " + given.getKeySize()));
    }
    spec = given;
  }

  @Override
  protected SecretKey engineGenerateKey() {
    if (spec == null) {
      throw Refusal.of(new IllegalStateException("Not initialized"));
    }
    byte[] material =
        new byte[(spec.getKeySize() > 0 ? spec.getKeySize() : defaultBits()) / Byte.SIZE];
    new SecureRandom().nextBytes(material);
    SecretKey key = new SecretKeySpec(material, algorithm);
    keys.put(spec.getKeystoreAlias(), new KeyStore.SecretKeyEntry(key), spec);
    return key;
  }

  private int defaultBits() {
    return switch (algorithm) {
      case "AES" -> 128;
      case "HmacSHA1" -> 160;
      default -> Integer.parseInt(algorithm.substring("HmacSHA".length()));
    };
  }
}
