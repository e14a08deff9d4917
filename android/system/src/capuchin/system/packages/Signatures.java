package capuchin.system.packages;

import android.content.pm.Signature;
import android.content.pm.SigningDetails;
import android.content.pm.parsing.result.ParseResult;
import android.content.pm.parsing.result.ParseTypeImpl;
import android.util.apk.ApkSignatureVerifier;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The certificates that an APK is signed with. They are not verified. */
final class Signatures {
  /** For an unsigned APK, since every app on a phone has one. Its key was thrown away. */
  private static final String STAND_IN =
      """
      -----BEGIN CERTIFICATE-----
      MIIBfTCCAQOgAwIBAgIJAOu9UEIX1E1NMAoGCCqGSM49BAMDMBMxETAPBgNVBAMT
      CFVuc2lnbmVkMCAXDTIwMDEwMTE2MDM0OVoYDzIwNjkwNDEzMTYwMzQ5WjATMREw
      DwYDVQQDEwhVbnNpZ25lZDB2MBAGByqGSM49AgEGBSuBBAAiA2IABH4AG5vktMB7
      xH1q60SxRLR/DPDCS+6Hb3cjr81ZVJ3TiOoEhw4nUwraC2kKhtHpiKP2CAkwGO3t
      G3KTZdlD2ZIpLn8e3v8Ka+lgF0YmotX6b9h8w74WpnguAThXqCaC2KMhMB8wHQYD
      VR0OBBYEFNbo/Fo4jdDxryhJTzmxeZcb262uMAoGCCqGSM49BAMDA2gAMGUCMBpA
      HyAPws3KPgaoznCTKZwgnSxsiVJguT/bTqq+YIB5hcI/QBIHNbrWGikzf1U/8AIx
      ANNoLTCCvQH2rRXhOTW9Xy+OamkV/mzeW+HTFNtO8y8YBskKjdNtLpD+wGtnW/hD
      BA==
      -----END CERTIFICATE-----
      """;

  /** For the apps that come with the phone. Its key was thrown away too. */
  private static final String PLATFORM =
      """
      -----BEGIN CERTIFICATE-----
      MIIBPjCB5aADAgECAghGYrH/OIrAYzAKBggqhkjOPQQDAzATMREwDwYDVQQDEwhQ
      bGF0Zm9ybTAgFw0yMDAxMDExNjM2MTVaGA8yMDY5MDQxMzE2MzYxNVowEzERMA8G
      A1UEAxMIUGxhdGZvcm0wWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAASBsGgPj/kl
      2wO4rKSFKpptz+TEulBEgKsQ2g38Q4BUypqnfG8QI4He7IcqKUJiMXIpWXkG8uOf
      NiwBYLz8ie7YoyEwHzAdBgNVHQ4EFgQUjFMTOD4flXyS1sXmjpuEobN5qqowCgYI
      KoZIzj0EAwMDSAAwRQIhAKxntmQyTUgj0x38C8tG1yceZ4nM//afWTjBt0SF6j2A
      AiBcEpOgSjmfP5jQJeOXHRTojHuNLHThv+FDLBEA/AG8Hg==
      -----END CERTIFICATE-----
      """;

  private Signatures() {}

  static Signature[] ofPlatform() {
    return new Signature[] {
      new Signature(Base64.getMimeDecoder().decode(PLATFORM.replaceAll("-----.*", "")))
    };
  }

  static Signature[] of(String apk) {
    ParseResult<SigningDetails> signing =
        ApkSignatureVerifier.unsafeGetCertsWithoutVerification(
            ParseTypeImpl.forDefaultParsing(),
            apk,
            SigningDetails.SignatureSchemeVersion.SIGNING_BLOCK_V2);
    if (signing.isSuccess()) {
      return signing.getResult().getSignatures();
    }
    // Android reads the oldest kind of signature with native code that the host lacks.
    try (ZipFile zip = new ZipFile(apk)) {
      Optional<? extends ZipEntry> block =
          zip.stream()
              .filter(entry -> entry.getName().matches("META-INF/[^/]*\\.(RSA|DSA|EC)"))
              .findFirst();
      InputStream encoded =
          block.isPresent()
              ? zip.getInputStream(block.get())
              : new ByteArrayInputStream(STAND_IN.getBytes(StandardCharsets.US_ASCII));
      var certificates = CertificateFactory.getInstance("X.509").generateCertificates(encoded);
      return new Signature[] {new Signature(certificates.iterator().next().getEncoded())};
    } catch (IOException | CertificateException e) {
      throw new IllegalStateException("cannot read the app's certificate", e);
    }
  }
}
