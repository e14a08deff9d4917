package capuchin.jvm.test;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertThrows;

import capuchin.jvm.Limits;
import capuchin.jvm.libcore.CryptoProviders;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.List;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.Rule;
import org.junit.Test;

public final class CryptoTest {
  @Rule public final App app = new App();

  private static byte[] encrypt(Cipher cipher, AlgorithmParameterSpec parameters)
      throws GeneralSecurityException {
    cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), parameters);
    return cipher.doFinal(new byte[5]);
  }

  @Test
  public void androidsNamesForCiphersWork() {
    app.onMain(
        () -> {
          IvParameterSpec iv = new IvParameterSpec(new byte[16]);
          byte[] expected = encrypt(Cipher.getInstance("AES/CBC/PKCS5Padding"), iv);
          assertArrayEquals(expected, encrypt(Cipher.getInstance("AES/CBC/PKCS7Padding"), iv));
          assertArrayEquals(
              expected, encrypt(Cipher.getInstance("AES/CBC/PKCS7Padding", "AndroidOpenSSL"), iv));
          assertArrayEquals(
              encrypt(
                  Cipher.getInstance("AES/GCM/NoPadding"), new GCMParameterSpec(128, new byte[12])),
              encrypt(Cipher.getInstance("AES/GCM/NoPadding"), new IvParameterSpec(new byte[12])));
          assertNotNull(SecretKeyFactory.getInstance("PBEWithSHA256And256BitAES-CBC-BC", "BC"));
          assertThrows(NoSuchAlgorithmException.class, () -> Cipher.getInstance("ROT13"));
        });
  }

  @Test
  public void theUsualTlsSetUpWorks() {
    app.onMain(
        () -> {
          for (String type : List.of(CryptoProviders.defaultKeyStoreType(), "AndroidCAStore")) {
            KeyStore store = KeyStore.getInstance(type);
            store.load(null, null);
            KeyManagerFactory keys = KeyManagerFactory.getInstance("X509");
            keys.init(store, new char[0]);
            TrustManagerFactory trust = TrustManagerFactory.getInstance("X509");
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS", "AndroidOpenSSL");
            context.init(keys.getKeyManagers(), trust.getTrustManagers(), new SecureRandom());
            assertNotNull(context.getSocketFactory());
          }
        });
  }

  @Test
  public void theKeyStoreIsALimitWithoutAPhone() {
    Throwable store =
        assertThrows(KeyStoreException.class, () -> KeyStore.getInstance("AndroidKeyStore"));
    Throwable keys =
        assertThrows(
            NoSuchAlgorithmException.class,
            () -> KeyGenerator.getInstance("AES", "AndroidKeyStore"));
    assertEquals(Optional.of("AndroidKeyStore"), Limits.causeOf(store));
    assertEquals(Optional.of("AndroidKeyStore"), Limits.causeOf(keys));
  }
}
