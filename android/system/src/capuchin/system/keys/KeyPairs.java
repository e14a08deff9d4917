package capuchin.system.keys;

import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.binder.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyPairGeneratorSpi;
import java.security.KeyStore;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECGenParameterSpec;
import java.util.Objects;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/** Generates RSA and EC key pairs into the key store, each with a self-signed certificate. */
final class KeyPairs extends KeyPairGeneratorSpi {
  private final Keys keys;
  private String algorithm;
  private KeyGenParameterSpec spec;

  KeyPairs(Keys keys, String algorithm) {
    this.keys = keys;
    this.algorithm = algorithm;
  }

  @Override
  public void initialize(int bits, SecureRandom random) {
    throw Refusal.of(
        new IllegalArgumentException(
            "KeyGenParameterSpec or KeyPairGeneratorSpec required to initialize this"
                + " KeyPairGenerator"));
  }

  @Override
  @SuppressWarnings("deprecation") // Old apps use the old specification.
  public void initialize(AlgorithmParameterSpec parameters, SecureRandom random)
      throws InvalidAlgorithmParameterException {
    if (parameters instanceof KeyGenParameterSpec given) {
      spec = given;
    } else if (parameters instanceof android.security.KeyPairGeneratorSpec old) {
      algorithm = Objects.requireNonNullElse(old.getKeyType(), algorithm);
      int purposes =
          KeyProperties.PURPOSE_ENCRYPT
              | KeyProperties.PURPOSE_DECRYPT
              | KeyProperties.PURPOSE_SIGN
              | KeyProperties.PURPOSE_VERIFY;
      var builder =
          new KeyGenParameterSpec.Builder(old.getKeystoreAlias(), purposes)
              .setCertificateSubject(old.getSubjectDN())
              .setCertificateSerialNumber(old.getSerialNumber())
              .setCertificateNotBefore(old.getStartDate())
              .setCertificateNotAfter(old.getEndDate());
      spec = (old.getKeySize() > 0 ? builder.setKeySize(old.getKeySize()) : builder).build();
    } else {
      throw Refusal.of(new InvalidAlgorithmParameterException("Unsupported params: " + parameters));
    }
  }

  @Override
  public KeyPair generateKeyPair() {
    if (spec == null) {
      throw Refusal.of(new IllegalStateException("Not initialized"));
    }
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
      if (spec.getAlgorithmParameterSpec() instanceof ECGenParameterSpec curve) {
        generator.initialize(
            new ECGenParameterSpec(
                curve.getName().replaceFirst("(?i)^(?:p-|prime)(\\d+)(?:v1)?$", "secp$1r1")));
      } else if (spec.getAlgorithmParameterSpec() != null) {
        generator.initialize(spec.getAlgorithmParameterSpec());
      } else {
        generator.initialize(spec.getKeySize() > 0 ? spec.getKeySize() : isRsa() ? 2048 : 256);
      }
      KeyPair pair = generator.generateKeyPair();
      keys.put(
          spec.getKeystoreAlias(),
          new KeyStore.PrivateKeyEntry(pair.getPrivate(), new Certificate[] {certify(pair)}),
          spec);
      return pair;
    } catch (GeneralSecurityException | IOException e) {
      throw Limits.mark(
          new ProviderException("Failed to generate key pair", e), LimitKind.KEY_KIND);
    }
  }

  private Certificate certify(KeyPair pair) throws GeneralSecurityException, IOException {
    var method =
        new AlgorithmIdentifier(
            isRsa()
                ? PKCSObjectIdentifiers.sha256WithRSAEncryption
                : X9ObjectIdentifiers.ecdsa_with_SHA256);
    X500Name name = X500Name.getInstance(spec.getCertificateSubject().getEncoded());
    DERSequence validity =
        sequence(new Time(spec.getCertificateNotBefore()), new Time(spec.getCertificateNotAfter()));
    DERSequence signed =
        sequence(
            new ASN1Integer(spec.getCertificateSerialNumber()),
            method,
            name,
            validity,
            name,
            SubjectPublicKeyInfo.getInstance(pair.getPublic().getEncoded()));
    Signature signature = Signature.getInstance(isRsa() ? "SHA256withRSA" : "SHA256withECDSA");
    signature.initSign(pair.getPrivate());
    signature.update(signed.getEncoded());
    byte[] encoded = sequence(signed, method, new DERBitString(signature.sign())).getEncoded();
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(encoded));
  }

  private boolean isRsa() {
    return algorithm.equalsIgnoreCase("RSA");
  }

  private static DERSequence sequence(ASN1Encodable... parts) {
    return new DERSequence(parts);
  }
}
