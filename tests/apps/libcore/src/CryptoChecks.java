package fixture.libcore;

import static fixture.Checks.refused;
import static fixture.libcore.DataChecks.same;

import fixture.Expect;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.util.Arrays;
import java.util.stream.Collectors;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** Android's providers and their algorithms. */
final class CryptoChecks {
  private static final byte[] TEXT = {1, 2, 3, 4, 5};

  private CryptoChecks() {}

  static void providers() throws Exception {
    same(
        "AndroidNSSP AndroidOpenSSL CertPathProvider AndroidKeyStoreBCWorkaround BC HarmonyJSSE"
            + " AndroidKeyStore",
        Arrays.stream(Security.getProviders())
            .map(Provider::getName)
            .collect(Collectors.joining(" ")));
    Expect.that(Security.getAlgorithms("Mac").contains("AESCMAC"), "algorithms are listed");
    same("SHA1PRNG", SecureRandom.getInstanceStrong().getAlgorithm());
    same("AndroidOpenSSL", MessageDigest.getInstance("SHA512").getProvider().getName());
    same("BC", KeyStore.getInstance(KeyStore.getDefaultType()).getProvider().getName());
    refused(KeyStoreException.class, "there is no JKS", () -> KeyStore.getInstance("JKS"));
    refused(
        NoSuchAlgorithmException.class,
        "BC has lost its digests",
        () -> MessageDigest.getInstance("MD5", "BC"));
    PBEKeySpec password = new PBEKeySpec("secret".toCharArray(), TEXT, 2, 128);
    SecretKeyFactory keys = SecretKeyFactory.getInstance("PBKDF2withHmacSHA1And8BIT");
    same(16, keys.generateSecret(password).getEncoded().length);
  }

  static void ciphers() throws Exception {
    for (String name :
        new String[] {
          "AES/GCM/NoPadding", "AES/GCM-SIV/NoPadding", "ChaCha20/Poly1305/NoPadding"
        }) {
      SecretKeySpec key = new SecretKeySpec(new byte[32], name);
      Cipher cipher = Cipher.getInstance(name);
      cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(new byte[12]));
      byte[] sealed = cipher.doFinal(TEXT);
      cipher.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(new byte[12]));
      Expect.that(Arrays.equals(TEXT, cipher.doFinal(sealed)), name + " opens what it seals");
      sealed[0]++;
      cipher.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(new byte[12]));
      refused(AEADBadTagException.class, "and nothing else", () -> cipher.doFinal(sealed));
    }
    Cipher padded = Cipher.getInstance("AES/CBC/PKCS7Padding", "AndroidOpenSSL");
    refused(
        InvalidKeyException.class,
        "a key has one of three sizes",
        () -> padded.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(TEXT, "AES")));
    Cipher stream = Cipher.getInstance("AES/CFB/NoPadding");
    stream.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"));
    same("BC", stream.getProvider().getName());
  }

  /** Checks all that draws random numbers, and returns a digest of what it drew. */
  static String randomParts() throws GeneralSecurityException {
    MessageDigest drawn = MessageDigest.getInstance("MD5");
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024);
    KeyPair rsa = generator.generateKeyPair();
    for (String padding :
        new String[] {
          "ECB/PKCS1Padding", "ECB/OAEPPadding", "None/OAEPWithSHA-256AndMGF1Padding"
        }) {
      Cipher cipher = Cipher.getInstance("RSA/" + padding);
      cipher.init(Cipher.ENCRYPT_MODE, rsa.getPublic());
      byte[] sealed = cipher.doFinal(TEXT);
      cipher.init(Cipher.DECRYPT_MODE, rsa.getPrivate());
      Expect.that(Arrays.equals(TEXT, cipher.doFinal(sealed)), "RSA decrypts " + padding);
      drawn.update(sealed);
    }

    generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(new ECGenParameterSpec("prime256v1"));
    KeyPair ec = generator.generateKeyPair();
    drawn.update(signed("SHA512withECDSA", ec));
    drawn.update(signed("NONEwithECDSA", ec));
    drawn.update(signed("SHA256withRSA", rsa));

    KeyPair mine = KeyPairGenerator.getInstance("XDH").generateKeyPair();
    KeyPair theirs = KeyPairGenerator.getInstance("XDH").generateKeyPair();
    Expect.that(Arrays.equals(agreed(mine, theirs), agreed(theirs, mine)), "X25519 agrees");
    drawn.update(agreed(mine, theirs));

    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), (SecureRandom) null);
    return new BigInteger(1, drawn.digest(cipher.getIV())).toString(16);
  }

  private static byte[] signed(String algorithm, KeyPair pair) throws GeneralSecurityException {
    Signature signature = Signature.getInstance(algorithm);
    signature.initSign(pair.getPrivate());
    signature.update(TEXT);
    byte[] signed = signature.sign();
    signature.initVerify(pair.getPublic());
    signature.update(TEXT);
    Expect.that(signature.verify(signed), algorithm + " verifies");
    return signed;
  }

  private static byte[] agreed(KeyPair mine, KeyPair theirs) throws GeneralSecurityException {
    KeyAgreement agreement = KeyAgreement.getInstance("XDH");
    agreement.init(mine.getPrivate());
    agreement.doPhase(theirs.getPublic(), true);
    return agreement.generateSecret();
  }
}
