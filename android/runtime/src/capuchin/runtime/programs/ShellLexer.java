package capuchin.runtime.programs;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a shell's line into words and operators, and expands a word. */
final class ShellLexer {
  /** What only the running shell knows. */
  interface Scope {
    String variable(String name);

    String outputOf(String commands) throws IOException, Call.NotUnderstood;

    File file(String path);
  }

  private static final String SUBSTITUTION =
      "\\$\\([^()]*+\\)|`[^`]*+`|\\$\\{\\w+\\}|\\$\\w+|\\$[?$]";
  private static final String PART =
      "'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\\\.|" + SUBSTITUTION + "|[^\\s;&|<>()'\"`\\\\$]++";
  private static final Pattern PARTS = Pattern.compile(PART);
  private static final Pattern IN_QUOTES = Pattern.compile("\\\\[$`\"\\\\]|" + SUBSTITUTION);
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*(?:#.*|([12]?>&[12]|[12&]?>>?|<(?!<)|&&|\\|\\||[;|]|(?:" + PART + ")++))");

  private ShellLexer() {}

  /** The words keep their quotes, so none is equal to an operator. */
  static List<String> split(String line) throws Call.NotUnderstood {
    List<String> tokens = new ArrayList<>();
    Matcher token = TOKEN.matcher(line.strip());
    while (token.regionStart() < token.regionEnd()) {
      if (!token.lookingAt()) {
        throw new Call.NotUnderstood(
            "sh: " + line.strip().substring(token.regionStart()).strip().charAt(0));
      }
      if (token.group(1) != null) {
        tokens.add(token.group(1));
      }
      token.region(token.end(), token.regionEnd());
    }
    return tokens;
  }

  /** A word that is only a substitution, or has a wildcard, may give any number of words. */
  static List<String> expand(String word, Scope scope) throws IOException, Call.NotUnderstood {
    String text = text(word, scope);
    if (word.matches(SUBSTITUTION)) {
      return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
    }
    boolean hasWildcard =
        PARTS
            .matcher(word)
            .results()
            .anyMatch(part -> part.group().matches("(?!['\"`$\\\\]).*[*?].*"));
    return hasWildcard ? matches(text, scope) : List.of(text);
  }

  static String text(String word, Scope scope) throws IOException, Call.NotUnderstood {
    return replace(PARTS, word, scope);
  }

  private static String replace(Pattern parts, String text, Scope scope)
      throws IOException, Call.NotUnderstood {
    StringBuilder result = new StringBuilder();
    Matcher part = parts.matcher(text);
    while (part.find()) {
      part.appendReplacement(result, "");
      result.append(valueOf(part.group(), scope));
    }
    return part.appendTail(result).toString();
  }

  private static String valueOf(String part, Scope scope) throws IOException, Call.NotUnderstood {
    int last = part.length() - 1;
    return switch (part.charAt(0)) {
      case '\'' -> part.substring(1, last);
      case '"' -> replace(IN_QUOTES, part.substring(1, last), scope);
      case '\\' -> part.substring(1);
      case '`' -> scope.outputOf(part.substring(1, last));
      case '$' ->
          switch (part.charAt(1)) {
            case '(' -> scope.outputOf(part.substring(2, last));
            case '{' -> scope.variable(part.substring(2, last));
            default -> scope.variable(part.substring(1));
          };
      default -> part;
    };
  }

  /** A pattern that matches no file stays as it is. */
  private static List<String> matches(String pattern, Scope scope) throws Call.NotUnderstood {
    String folder = pattern.substring(0, pattern.lastIndexOf('/') + 1);
    if (folder.matches(".*[*?].*")) {
      throw new Call.NotUnderstood("sh: */");
    }
    String name = pattern.substring(folder.length());
    String regex =
        (name.startsWith(".") ? "" : "(?!\\.)")
            + Pattern.quote(name).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
    String[] names = scope.file(folder).list((parent, child) -> child.matches(regex));
    return names == null || names.length == 0
        ? List.of(pattern)
        : Arrays.stream(names).sorted().map(folder::concat).toList();
  }
}
