package capuchin.system.keys;

import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyInfo;
import android.security.keystore.KeyProperties;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.binder.Refusal;
import java.security.Key;
import java.security.KeyFactorySpi;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactorySpi;

/** The key store's factories, which only describe its keys. */
final class KeyInfos {
  private KeyInfos() {}

  static final class OfSecretKeys extends SecretKeyFactorySpi {
    private final Keys keys;

    OfSecretKeys(Keys keys) {
      this.keys = keys;
    }

    @Override
    protected KeySpec engineGetKeySpec(SecretKey key, Class<?> type)
        throws InvalidKeySpecException {
      return describe(keys, key, type);
    }

    @Override
    protected SecretKey engineGenerateSecret(KeySpec spec) throws InvalidKeySpecException {
      throw useGenerator();
    }

    @Override
    protected SecretKey engineTranslateKey(SecretKey key) {
      return key;
    }
  }

  static final class OfPrivateKeys extends KeyFactorySpi {
    private final Keys keys;

    OfPrivateKeys(Keys keys) {
      this.keys = keys;
    }

    @Override
    protected <T extends KeySpec> T engineGetKeySpec(Key key, Class<T> type)
        throws InvalidKeySpecException {
      return type.cast(describe(keys, key, type));
    }

    @Override
    protected PublicKey engineGeneratePublic(KeySpec spec) throws InvalidKeySpecException {
      throw useGenerator();
    }

    @Override
    protected PrivateKey engineGeneratePrivate(KeySpec spec) throws InvalidKeySpecException {
      throw useGenerator();
    }

    @Override
    protected Key engineTranslateKey(Key key) {
      return key;
    }
  }

  private static KeyInfo describe(Keys keys, Key key, Class<?> type)
      throws InvalidKeySpecException {
    KeyGenParameterSpec spec =
        keys.byAlias.values().stream()
            .filter(stored -> key.equals(stored.key()))
            .findFirst()
            .map(Keys.Stored::spec)
            .orElse(null);
    if (spec == null || type != KeyInfo.class) {
      throw Limits.mark(
          new InvalidKeySpecException("Cannot describe the key as " + type),
          LimitKind.KEY_DESCRIPTION);
    }
    int bits =
        switch (key) {
          case RSAKey rsa -> rsa.getModulus().bitLength();
          case ECKey ec -> ec.getParams().getOrder().bitLength();
          default -> key.getEncoded().length * Byte.SIZE;
        };
    return new KeyInfo(
        spec.getKeystoreAlias(),
        true,
        KeyProperties.ORIGIN_GENERATED,
        bits,
        spec.getKeyValidityStart(),
        spec.getKeyValidityForOriginationEnd(),
        spec.getKeyValidityForConsumptionEnd(),
        spec.getPurposes(),
        spec.getEncryptionPaddings(),
        spec.getSignaturePaddings(),
        spec.isDigestsSpecified() ? spec.getDigests() : new String[0],
        spec.getBlockModes(),
        spec.isUserAuthenticationRequired(),
        spec.getUserAuthenticationValidityDurationSeconds(),
        spec.getUserAuthenticationType(),
        false,
        false,
        false,
        false,
        false,
        false,
        KeyProperties.SECURITY_LEVEL_TRUSTED_ENVIRONMENT,
        KeyProperties.UNRESTRICTED_USAGE_COUNT);
  }

  private static InvalidKeySpecException useGenerator() {
    return Refusal.of(
        new InvalidKeySpecException(
            "To generate a key in Android Keystore, use a generator initialized with"
                + " KeyGenParameterSpec"));
  }
}
