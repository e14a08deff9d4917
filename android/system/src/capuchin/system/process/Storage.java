package capuchin.system.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** The phone's writable files, at Android's paths below {@code root}. */
public record Storage(Path root) {
  private static final int LONG_PATH = 500;
  private static final List<String> SHARED_FOLDERS =
      List.of(
          "Alarms",
          "Android/data",
          "DCIM",
          "Documents",
          "Download",
          "Movies",
          "Music",
          "Notifications",
          "Pictures",
          "Podcasts",
          "Ringtones");

  public Path dataOf(String packageName) {
    return root.resolve("data/user/0").resolve(packageName);
  }

  public Path deviceProtectedDataOf(String packageName) {
    return root.resolve("data/user_de/0").resolve(packageName);
  }

  public Path shared() {
    return root.resolve("storage/emulated/0");
  }

  /** Leaves the files as they are just after the app was installed on a new phone. */
  public void wipe(String packageName) {
    try {
      for (Path top : List.of(root.resolve("data"), root.resolve("storage"))) {
        empty(top, top);
      }
      Files.createDirectories(dataOf(packageName));
      Files.createDirectories(deviceProtectedDataOf(packageName));
      Files.createSymbolicLink(root.resolve("data/data"), Path.of("user/0"));
      for (String folder : SHARED_FOLDERS) {
        Files.createDirectories(shared().resolve(folder));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot reset the phone's files", e);
    }
  }

  /** Copies a file onto the phone. {@code target} is absolute, as the app names it. */
  public void place(Path source, String target) {
    Path file = root.resolve(target.substring(1));
    // From a stream, so that the copy is writable whatever the source is.
    try (InputStream content = Files.newInputStream(source)) {
      Files.createDirectories(file.getParent());
      Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot put " + target + " on the phone", e);
    }
  }

  private static void empty(Path folder, Path top) throws IOException {
    if (!Files.isDirectory(folder)) {
      return;
    }
    // The app may have taken away our right to list or change a folder.
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
          Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
          // An app may nest folders until their path is too long to use.
          if (file.toString().length() > top.toString().length() + LONG_PATH) {
            file =
                Files.move(
                    file, Files.createTempDirectory(top, ""), StandardCopyOption.REPLACE_EXISTING);
          }
          empty(file, top);
        }
        Files.delete(file);
      }
    }
  }
}
