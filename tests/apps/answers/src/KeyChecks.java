package fixture.answers;

import android.content.Context;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyInfo;
import android.security.keystore.KeyProperties;
import fixture.Expect;
import java.io.File;
import java.math.BigInteger;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Signature;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.security.auth.x500.X500Principal;

/** Uses each kind of key in the key store. */
@SuppressWarnings("deprecation")
final class KeyChecks {
  private static final String STORE = "AndroidKeyStore";
  private static final byte[] TEXT = {1, 2, 3};
  private static final int CRYPT = KeyProperties.PURPOSE_ENCRYPT | KeyProperties.PURPOSE_DECRYPT;

  private KeyChecks() {}

  static void run(Context context) throws Exception {
    KeyStore store = KeyStore.getInstance(STORE);
    store.load(null);
    if (!new File(context.getFilesDir(), "started").createNewFile()) {
      Expect.that(store.containsAlias("aes"), "keys outlive the process");
      return;
    }
    Expect.that(store.size() == 0, "a fresh install has no keys");
    secretKeys(store);
    keyPairs(store, context);
    store.deleteEntry("mac");
    Expect.that(
        Collections.list(store.aliases()).equals(Arrays.asList("aes", "ec", "rsa")),
        "the store lists its keys");
  }

  private static void secretKeys(KeyStore store) throws Exception {
    SecretKey key =
        generate(
            "AES",
            new KeyGenParameterSpec.Builder("aes", CRYPT)
                .setKeySize(256)
                .setBlockModes("GCM", "CBC")
                .setEncryptionPaddings("NoPadding", "PKCS7Padding"));
    for (String mode : new String[] {"AES/GCM/NoPadding", "AES/CBC/PKCS7Padding"}) {
      Cipher cipher = Cipher.getInstance(mode);
      cipher.init(Cipher.ENCRYPT_MODE, key);
      byte[] iv = cipher.getIV();
      byte[] sealed = cipher.doFinal(TEXT);
      cipher.init(
          Cipher.DECRYPT_MODE,
          store.getKey("aes", null),
          mode.contains("GCM") ? new GCMParameterSpec(128, iv, 0, 12) : new IvParameterSpec(iv));
      Expect.that(Arrays.equals(cipher.doFinal(sealed), TEXT), mode + " decrypts");
    }
    KeyInfo info =
        (KeyInfo) SecretKeyFactory.getInstance("AES", STORE).getKeySpec(key, KeyInfo.class);
    Expect.that(info.getKeySize() == 256, "a key is described");
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(
        generate("HmacSHA256", new KeyGenParameterSpec.Builder("mac", KeyProperties.PURPOSE_SIGN)));
    Expect.that(mac.doFinal(TEXT).length == 32, "an HMAC key signs");
  }

  private static void keyPairs(KeyStore store, Context context) throws Exception {
    KeyPairGenerator ec = KeyPairGenerator.getInstance("EC", STORE);
    ec.initialize(
        new KeyGenParameterSpec.Builder("ec", KeyProperties.PURPOSE_SIGN)
            .setDigests("SHA-256")
            .build());
    Signature signature = Signature.getInstance("SHA256withECDSA");
    signature.initSign(ec.generateKeyPair().getPrivate());
    byte[] signed = signature.sign();
    signature.initVerify(store.getCertificate("ec"));
    Expect.that(signature.verify(signed), "the certificate holds the public key");

    KeyPairGenerator rsa = KeyPairGenerator.getInstance("RSA", STORE);
    rsa.initialize(
        new android.security.KeyPairGeneratorSpec.Builder(context)
            .setAlias("rsa")
            .setKeySize(1024)
            .setSubject(new X500Principal("CN=rsa"))
            .setSerialNumber(BigInteger.TEN)
            .setStartDate(new Date(0))
            .setEndDate(new Date())
            .build());
    Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding", "AndroidKeyStoreBCWorkaround");
    cipher.init(Cipher.ENCRYPT_MODE, rsa.generateKeyPair().getPublic());
    byte[] sealed = cipher.doFinal(TEXT);
    cipher.init(
        Cipher.DECRYPT_MODE,
        ((KeyStore.PrivateKeyEntry) store.getEntry("rsa", null)).getPrivateKey());
    Expect.that(Arrays.equals(cipher.doFinal(sealed), TEXT), "RSA decrypts");
  }

  private static SecretKey generate(String algorithm, KeyGenParameterSpec.Builder spec)
      throws Exception {
    KeyGenerator generator = KeyGenerator.getInstance(algorithm, STORE);
    generator.init(spec.build());
    return generator.generateKey();
  }
}
