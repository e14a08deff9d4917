package capuchin.jvm.patch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads {@code jdk-patches.txt}, whose head describes the format. */
final class PatchList {
  private PatchList() {}

  static List<Patch> read(Path file) throws IOException {
    String text = Files.readString(file).replaceAll("#.*", "").replaceAll("\n +", " ");
    List<Patch> patches = new ArrayList<>();
    for (String line : text.lines().filter(line -> !line.isBlank()).toList()) {
      List<String> words = List.of(line.trim().split(" +"));
      Patch.Kind kind = Patch.Kind.valueOf(words.get(0).toUpperCase(Locale.ROOT));
      if (kind == Patch.Kind.CALL && words.size() > 4 && words.get(3).equals("in")) {
        for (String owner : words.subList(4, words.size())) {
          patches.add(new Patch(kind, owner, words.get(1), words.get(2)));
        }
      } else if (kind != Patch.Kind.CALL && words.size() == 3) {
        patches.add(Patch.parse(kind, words.get(1), words.get(2)));
      } else {
        throw new IOException(file + ": cannot read: " + line);
      }
    }
    return patches;
  }
}
