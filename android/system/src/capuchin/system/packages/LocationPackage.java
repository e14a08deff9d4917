package capuchin.system.packages;

import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.Signature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The packages of Play services and of the store, as only the thread sees them that connects their
 * clients, and only in an app with the client for location. For everyone else they are not
 * installed.
 */
@SuppressWarnings("deprecation") // The clients read signatures.
public final class LocationPackage {
  public static final String NAME = "com.google.android.gms";
  public static final String ACTION =
      "com.google.android.location.internal.GoogleLocationManagerService.START";

  private static final String THREAD = "GoogleApiHandler";
  private static final int VERSION = 990_000_000;

  /** How Google's certificate begins, as a constant in a dex file read as ISO 8859-1. */
  private static final String CERTIFICATE_START = "0\u00c2\u0082\u0004C0\u00c2\u0082\u0003+";

  private static final int CERTIFICATE_SIZE = 1095;

  private final InstalledApp app;

  /** Null until it is needed. Empty without the client. */
  private Optional<Signature> signature;

  LocationPackage(InstalledApp app) {
    this.app = app;
  }

  Optional<PackageInfo> named(String name) {
    if (!Thread.currentThread().getName().equals(THREAD)
        || !(NAME.equals(name) || "com.android.vending".equals(name))) {
      return Optional.empty();
    }
    if (signature == null) {
      signature = expectedSignature();
    }
    return signature.map(
        known -> {
          PackageInfo info = new PackageInfo();
          info.packageName = name;
          info.versionCode = VERSION;
          info.signatures = new Signature[] {known};
          info.applicationInfo = new ApplicationInfo();
          info.applicationInfo.packageName = name;
          return info;
        });
  }

  /** The client compares it with a constant of its own. */
  private Optional<Signature> expectedSignature() {
    Signature found = null;
    boolean hasClient = false;
    try (ZipFile apk = new ZipFile(app.parsed.baseCodePath)) {
      for (ZipEntry entry : Collections.list(apk.entries())) {
        if (entry.getName().matches("classes\\d*\\.dex")) {
          String dex =
              new String(apk.getInputStream(entry).readAllBytes(), StandardCharsets.ISO_8859_1);
          hasClient |= dex.contains(ACTION);
          found = found != null ? found : certificateIn(dex);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the app's code", e);
    }
    return Optional.ofNullable(hasClient ? found : null);
  }

  /**
   * Each of its bytes is a character in modified UTF-8. A shorter constant holds only its start.
   */
  private static Signature certificateIn(String dex) {
    for (int at = 0; (at = dex.indexOf(CERTIFICATE_START, at)) >= 0; ) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      while (at + 1 < dex.length() && dex.charAt(at) != 0) {
        char first = dex.charAt(at++);
        bytes.write(first < 0x80 ? first : first << 6 | dex.charAt(at++) & 0x3f);
      }
      if (bytes.size() == CERTIFICATE_SIZE) {
        return new Signature(bytes.toByteArray());
      }
      at++;
    }
    return null;
  }
}
