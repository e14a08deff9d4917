package capuchin.runtime.crypto;

import capuchin.protocol.SimulatedInternet;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;

/** The certificate authorities that the system trusts. */
public final class Authorities {
  private static Path widened;
  private static byte[] simulated;

  private Authorities() {}

  /**
   * The image cannot be written to, so {@code folder} is filled with the new one and with links.
   */
  public static void add(Path image, SimulatedInternet internet, Path folder) throws IOException {
    Files.createDirectories(folder);
    try (DirectoryStream<Path> known = Files.newDirectoryStream(image.resolve("cacerts"))) {
      for (Path file : known) {
        Files.createSymbolicLink(folder.resolve(file.getFileName()), file);
      }
    }
    Files.write(folder.resolve(internet.getAuthorityFile()), internet.getAuthority().toByteArray());
    widened = folder;
    simulated = internet.getAuthority().toByteArray();
  }

  /** Whether the simulated authority has signed the first of the certificates. */
  public static boolean isSimulated(X509Certificate[] chain) {
    if (simulated == null || chain == null || chain.length == 0) {
      return false;
    }
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      chain[0].verify(
          factory.generateCertificate(new ByteArrayInputStream(simulated)).getPublicKey());
      return true;
    } catch (GeneralSecurityException ofAnother) {
      return false;
    }
  }

  static Path folder(Path image) {
    return widened != null ? widened : image.resolve("cacerts");
  }
}
