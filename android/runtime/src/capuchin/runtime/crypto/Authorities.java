package capuchin.runtime.crypto;

import capuchin.protocol.SimulatedInternet;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The certificate authorities that the system trusts. */
public final class Authorities {
  private static Path widened;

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
  }

  static Path folder(Path image) {
    return widened != null ? widened : image.resolve("cacerts");
  }
}
