package capuchin.runtime.crypto;

import java.security.Provider;
import java.util.Locale;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/**
 * The security provider "BC". Android's is a small part of Bouncy Castle, without most of what
 * Conscrypt has.
 */
final class BouncyCastle extends LazyProvider {
  private static final long serialVersionUID = 1L;

  /** Which of the identifiers Android keeps is not worth telling. */
  private static final String OID = "(OID\\.)?[0-9.]+";

  /** Making it takes a good part of a second. */
  private static final class Real {
    static final Provider PROVIDER = new BouncyCastleProvider();
  }

  BouncyCastle() {
    super("BC", "1.77", "BouncyCastle Security Provider v1.77");
  }

  @Override
  Provider source() {
    return Real.PROVIDER;
  }

  @Override
  boolean offers(String type, String algorithm) {
    String names =
        switch (type) {
          case "AlgorithmParameterGenerator", "KeyPairGenerator" -> "DH|DIFFIEHELLMAN|DSA";
          case "AlgorithmParameters" -> "BLOWFISH|DES|DH|DIFFIEHELLMAN|DSA|PBE.*|PKCS12PBE|" + OID;
          case "CertStore" -> "COLLECTION";
          case "CertPathBuilder", "CertPathValidator" -> "PKIX";
          case "Cipher" -> "(AES|DES|DESEDE)(WRAP)?|ARC4|ARCFOUR|RC4|BLOWFISH|RSA|PBE.*|" + OID;
          case "KeyAgreement" -> "DH|DIFFIEHELLMAN";
          case "KeyFactory" -> "DH|DIFFIEHELLMAN|DSA|" + OID;
          case "KeyGenerator" -> "ARC4|RC4|BLOWFISH|DES";
          case "KeyStore" -> "BKS|BOUNCYCASTLE|UBER|(BC)?PKCS12(-DEF)?";
          case "Mac" -> "PBEWITHHMACSHA.*";
          case "SecretKeyFactory" -> "DES|PBE.*|PBKDF2WITHHMACSHA(1|224|256|384|512).*|" + OID;
          case "Signature" -> "((NONE|SHA1|SHA224|SHA256)(WITH|/))?DSA(WITHSHA1)?|RAWDSA|" + OID;
          default -> "";
        };
    return algorithm.toUpperCase(Locale.ROOT).matches(names);
  }
}
