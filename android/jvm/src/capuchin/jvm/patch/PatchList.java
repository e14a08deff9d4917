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
      patches.addAll(parse(List.of(line.trim().split(" +"))));
    }
    return patches;
  }

  private static List<Patch> parse(List<String> words) {
    Patch.Kind kind = Patch.Kind.valueOf(words.get(0).toUpperCase(Locale.ROOT));
    if (kind == Patch.Kind.CALL && words.size() > 4 && words.get(3).equals("in")) {
      return words.stream()
          .skip(4)
          .map(owner -> new Patch(kind, owner, words.get(1), words.get(2), 0))
          .toList();
    }
    boolean numbered = kind == Patch.Kind.ARGUMENT;
    if (kind == Patch.Kind.CALL || words.size() != (numbered ? 4 : 3)) {
      throw new IllegalArgumentException("cannot read the patch " + words);
    }
    String[] method = words.get(words.size() - 2).split("\\.", 2);
    int argument = numbered ? Integer.parseInt(words.get(1)) : 0;
    return List.of(new Patch(kind, method[0], method[1], words.getLast(), argument));
  }
}
