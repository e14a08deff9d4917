package capuchin.jvm.patch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads {@code jdk-patches.txt}, whose head describes the format. */
final class PatchList {
  private static final String ON_APP_THREADS = "capuchin/jvm/AppProcess.isAppThread";

  private PatchList() {}

  static List<Patch> read(Path file) throws IOException {
    String text = Files.readString(file).replaceAll("#.*", "").replaceAll("\n +", " ");
    List<Patch> patches = new ArrayList<>();
    for (String line : text.lines().filter(line -> !line.isBlank()).toList()) {
      patches.addAll(parse(List.of(line.trim().split(" +"))));
    }
    return patches;
  }

  private static List<Patch> parse(List<String> line) {
    Patch.Kind kind = Patch.Kind.valueOf(line.get(0).toUpperCase(Locale.ROOT));
    boolean conditional = kind == Patch.Kind.REPLACE && line.indexOf("when") == line.size() - 2;
    String condition = conditional ? line.getLast() : ON_APP_THREADS;
    List<String> words = conditional ? line.subList(0, line.size() - 2) : line;
    if (kind == Patch.Kind.CALL && words.size() > 4 && words.get(3).equals("in")) {
      return words.stream()
          .skip(4)
          .map(owner -> new Patch(kind, owner, words.get(1), words.get(2), 0, condition))
          .toList();
    }
    boolean numbered = kind == Patch.Kind.ARGUMENT;
    if (kind == Patch.Kind.CALL || words.size() != (numbered ? 4 : 3)) {
      throw new IllegalArgumentException("cannot read the patch " + line);
    }
    String[] method = words.get(words.size() - 2).split("\\.", 2);
    int argument = numbered ? Integer.parseInt(words.get(1)) : 0;
    return List.of(new Patch(kind, method[0], method[1], words.getLast(), argument, condition));
  }
}
