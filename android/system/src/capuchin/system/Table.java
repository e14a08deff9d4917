package capuchin.system;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads the system's tables. */
public final class Table {
  private Table() {}

  /** The lines of a resource beside this class, without comments and empty lines. */
  public static List<String> read(String name) {
    try (InputStream in = Table.class.getResourceAsStream(name)) {
      List<String> lines = new ArrayList<>();
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
        if (!line.isBlank() && !line.startsWith("#")) {
          lines.add(line);
        }
      }
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the table " + name, e);
    }
  }

  /** Whether a table's word stands for the name. A star in it stands for any text. */
  public static boolean matches(String word, String name) {
    int star = word.indexOf('*');
    if (star < 0) {
      return word.equals(name);
    }
    if (name.regionMatches(0, word, 0, star)) {
      String rest = word.substring(star + 1);
      for (int i = star; i <= name.length(); i++) {
        if (matches(rest, name.substring(i))) {
          return true;
        }
      }
    }
    return false;
  }
}
