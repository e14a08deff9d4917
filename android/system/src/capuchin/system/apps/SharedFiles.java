package capuchin.system.apps;

import android.content.ClipDescription;
import capuchin.system.providers.media.SampleDocuments;
import capuchin.system.providers.media.SampleFiles;
import capuchin.system.providers.media.SampleFiles.Sample;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the file that a person would pick. Paths are relative to shared storage. */
record SharedFiles(Path shared) {
  private static final String DOCUMENTS = "Documents/";
  private static final String SAMPLE = "Download/sample.";
  private static final int MAX_DEPTH = 4;

  /**
   * A file that the app saved comes first, so that it can read its own exports. If no sample of the
   * install fits either, one is made.
   */
  Optional<String> ofType(List<String> types) {
    return Stream.concat(saved(), SampleFiles.ALL.stream().map(Sample::path))
        .filter(path -> Files.isRegularFile(shared.resolve(path)))
        .filter(path -> types.stream().anyMatch(type -> fits(path, type)))
        .findFirst()
        .or(() -> types.stream().map(this::newSample).flatMap(Optional::stream).findFirst());
  }

  private Stream<String> saved() {
    return filesIn("", MAX_DEPTH)
        .filter(path -> path.startsWith(DOCUMENTS) || !isSampleOrMedia(path))
        .sorted(
            Comparator.comparing((String path) -> shared.resolve(path).toFile().length() == 0)
                .thenComparing(Comparator.naturalOrder()));
  }

  /** A picker shows neither hidden files nor the apps' own folders. */
  private Stream<String> filesIn(String folder, int depth) {
    File[] files = depth == 0 ? null : shared.resolve(folder).toFile().listFiles();
    return Arrays.stream(Objects.requireNonNullElse(files, new File[0]))
        .filter(file -> !file.isHidden() && !(folder + file.getName()).equals("Android"))
        .flatMap(
            file ->
                file.isDirectory()
                    ? filesIn(folder + file.getName() + "/", depth - 1)
                    : Stream.of(folder + file.getName()));
  }

  private static boolean isSampleOrMedia(String path) {
    return path.startsWith(SAMPLE) || SampleDocuments.isMedia(SampleFiles.typeOf(path));
  }

  /** One format often has several types, of which Android's table gives a file only one. */
  private static boolean fits(String path, String type) {
    return ClipDescription.compareMimeTypes(SampleFiles.typeOf(path), type)
        || path.toLowerCase(Locale.ROOT).endsWith("." + SampleDocuments.extensionOf(type));
  }

  private Optional<String> newSample(String type) {
    String path = SAMPLE + SampleDocuments.extensionOf(type);
    Path file = shared.resolve(path);
    try {
      Files.createDirectories(file.getParent());
      return Files.exists(file) || SampleDocuments.write(type, file)
          ? Optional.of(path)
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + path, e);
    }
  }
}
