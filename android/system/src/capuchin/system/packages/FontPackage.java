package capuchin.system.packages;

import android.content.pm.PackageInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.Signature;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.providers.fonts.FontProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The package of Play services, as only the clients of its font provider see it. They ask for it by
 * the very string that the provider's description gave them. For everyone else it is not installed.
 */
@SuppressWarnings("deprecation") // The clients read signatures.
final class FontPackage {
  private static final String NAME = new String("com.google.android.gms");

  /** A certificate in Base64. */
  private static final Pattern CERTIFICATE = Pattern.compile("MII[A-Za-z0-9+/\\s]{300,}=*");

  private final InstalledApp app;
  private Optional<Signature> signature;

  FontPackage(InstalledApp app) {
    this.app = app;
  }

  static ProviderInfo provider() {
    ProviderInfo info = OtherApps.providerInfo(FontProvider.AUTHORITY);
    info.packageName = NAME;
    return info;
  }

  static boolean isAskedFor(String name) {
    return name == NAME;
  }

  /** An app that names no certificate of Google's gets one that matches none, as on a phone. */
  PackageInfo info() {
    if (signature == null) {
      signature = expectedSignature();
    }
    PackageInfo info = new PackageInfo();
    info.packageName = NAME;
    info.applicationInfo = provider().applicationInfo;
    info.signatures = new Signature[] {signature.orElse(new Signature(new byte[] {0}))};
    if (signature.isEmpty()) {
      // It may have the certificate in its code.
      Limits.record(LimitKind.PLAY_SERVICES);
    }
    return info;
  }

  /** A client compares it with those in the app's resources, so Google's is found there. */
  private Optional<Signature> expectedSignature() {
    try (ZipFile apk = new ZipFile(app.parsed.baseCodePath)) {
      ZipEntry table = apk.getEntry("resources.arsc");
      byte[] bytes = table == null ? new byte[0] : apk.getInputStream(table).readAllBytes();
      return CERTIFICATE
          .matcher(new String(bytes, StandardCharsets.ISO_8859_1))
          .results()
          .flatMap(match -> ifAndroids(match.group()).stream())
          .findFirst();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the app's resources", e);
    }
  }

  /** Google's certificates for Play services are issued to "Android". */
  private static Optional<Signature> ifAndroids(String base64) {
    try {
      byte[] encoded = Base64.getMimeDecoder().decode(base64);
      var certificate =
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(encoded));
      return certificate.getSubjectX500Principal().getName().matches("(.*,)?CN=Android(,.*)?")
          ? Optional.of(new Signature(encoded))
          : Optional.empty();
    } catch (CertificateException | IllegalArgumentException notACertificate) {
      return Optional.empty();
    }
  }
}
