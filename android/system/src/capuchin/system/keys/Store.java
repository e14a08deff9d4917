package capuchin.system.keys;

import capuchin.system.binder.Refusal;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.Key;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.KeyStoreSpi;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.Date;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import javax.crypto.SecretKey;

/** The key store's entries. They have no passwords, and are never written to a stream. */
final class Store extends KeyStoreSpi {
  private final Keys keys;

  Store(Keys keys) {
    this.keys = keys;
  }

  @Override
  public KeyStore.Entry engineGetEntry(String alias, KeyStore.ProtectionParameter protection) {
    return find(alias).map(Keys.Stored::entry).orElse(null);
  }

  @Override
  public Key engineGetKey(String alias, char[] password) {
    return find(alias).map(Keys.Stored::key).orElse(null);
  }

  @Override
  public Certificate[] engineGetCertificateChain(String alias) {
    return engineGetEntry(alias, null) instanceof KeyStore.PrivateKeyEntry pair
        ? pair.getCertificateChain()
        : null;
  }

  @Override
  public Certificate engineGetCertificate(String alias) {
    return switch (engineGetEntry(alias, null)) {
      case KeyStore.PrivateKeyEntry pair -> pair.getCertificate();
      case KeyStore.TrustedCertificateEntry trusted -> trusted.getTrustedCertificate();
      case null, default -> null;
    };
  }

  @Override
  public Date engineGetCreationDate(String alias) {
    return find(alias).map(stored -> new Date(stored.createdMillis())).orElse(null);
  }

  @Override
  public void engineSetEntry(
      String alias, KeyStore.Entry entry, KeyStore.ProtectionParameter protection) {
    keys.put(alias, entry, null);
  }

  @Override
  public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain)
      throws KeyStoreException {
    if (password != null && password.length > 0) {
      throw Refusal.of(new KeyStoreException("entries cannot be protected with passwords"));
    }
    keys.put(
        alias,
        key instanceof SecretKey secret
            ? new KeyStore.SecretKeyEntry(secret)
            : new KeyStore.PrivateKeyEntry((PrivateKey) key, chain),
        null);
  }

  @Override
  public void engineSetKeyEntry(String alias, byte[] key, Certificate[] chain)
      throws KeyStoreException {
    throw Refusal.of(
        new KeyStoreException("Operation not supported because key encoding is unknown"));
  }

  @Override
  public void engineSetCertificateEntry(String alias, Certificate certificate) {
    keys.put(alias, new KeyStore.TrustedCertificateEntry(certificate), null);
  }

  @Override
  public void engineDeleteEntry(String alias) {
    keys.byAlias.remove(alias);
  }

  @Override
  public Enumeration<String> engineAliases() {
    return Collections.enumeration(List.copyOf(keys.byAlias.keySet()));
  }

  @Override
  public boolean engineContainsAlias(String alias) {
    return find(alias).isPresent();
  }

  @Override
  public int engineSize() {
    return keys.byAlias.size();
  }

  @Override
  public boolean engineIsKeyEntry(String alias) {
    return engineGetKey(alias, null) != null;
  }

  @Override
  public boolean engineIsCertificateEntry(String alias) {
    return engineGetEntry(alias, null) instanceof KeyStore.TrustedCertificateEntry;
  }

  @Override
  public String engineGetCertificateAlias(Certificate certificate) {
    return keys.byAlias.keySet().stream()
        .filter(alias -> certificate != null && certificate.equals(engineGetCertificate(alias)))
        .findFirst()
        .orElse(null);
  }

  @Override
  public void engineStore(OutputStream stream, char[] password) {
    throw Refusal.of(
        new UnsupportedOperationException("Can not serialize AndroidKeyStore to OutputStream"));
  }

  @Override
  public void engineLoad(InputStream stream, char[] password) {
    if (stream != null || password != null) {
      throw Refusal.of(
          new IllegalArgumentException(
              (stream != null ? "InputStream" : "password") + " not supported"));
    }
  }

  private Optional<Keys.Stored> find(String alias) {
    if (alias == null) {
      throw Refusal.of(new NullPointerException("alias == null"));
    }
    return Optional.ofNullable(keys.byAlias.get(alias));
  }
}
