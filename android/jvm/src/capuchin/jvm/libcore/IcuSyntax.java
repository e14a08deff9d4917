package capuchin.jvm.libcore;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Rewrites a regular expression from ICU's syntax to the JDK's. Errors that both have are left for
 * the JDK to find.
 */
final class IcuSyntax {
  private static final String CLASS_ESCAPES = "dDhHsSvVwW";
  private static final String CHARACTER_ESCAPES = "aefnrt";
  private static final String ESCAPES_OUTSIDE_SETS = "AbBGkRXzZ123456789";

  private static final Pattern INTERVAL = Pattern.compile("\\{\\d+(,\\d*)?}");
  private static final Pattern FLAG_GROUP = Pattern.compile("\\(\\?([a-z]*)(?:-([a-z]*))?([:)])");
  private static final Pattern POSIX_CLASS = Pattern.compile("\\[:(\\^?)([\\w =-]+):]");
  private static final Pattern HEX_DIGITS = Pattern.compile("\\{\\p{XDigit}+}|\\p{XDigit}{1,2}");
  private static final Pattern EIGHT_HEX_DIGITS = Pattern.compile("\\p{XDigit}{8}");
  private static final Pattern OCTAL_DIGITS = Pattern.compile("[0-3]?[0-7]{1,2}");
  private static final Pattern IN_BRACES = Pattern.compile("\\{([^}]*)}");

  /** A piece of a set in the JDK's syntax. Only a single character can start or end a range. */
  private record Item(String text, boolean isCharacter) {}

  private final String source;
  private final Deque<Boolean> outerFreeSpacing = new ArrayDeque<>();
  private boolean freeSpacing;
  private int at;

  private IcuSyntax(String source, boolean freeSpacing) {
    this.source = source;
    this.freeSpacing = freeSpacing;
  }

  /** The result holds no comments or free space, so it is compiled without that flag. */
  static String translate(String regex, boolean freeSpacing) {
    IcuSyntax syntax = new IcuSyntax(regex, freeSpacing);
    StringBuilder translated = new StringBuilder();
    while (syntax.hasMore()) {
      translated.append(syntax.token());
    }
    // The JDK compiles an empty pattern later, from the text that pattern() returns.
    return translated.isEmpty() ? "(?:)" : translated.toString();
  }

  private String token() {
    if (skip("(?#")) {
      readUntil(")");
      return "";
    }
    return switch (source.charAt(at)) {
      case '\\' -> escape(false).text();
      case '[' -> set();
      case '(' -> openGroup();
      case ')' -> closeGroup();
      case '{' -> require(INTERVAL, "Error in {min,max} interval").group();
      case '}' -> throw error("Syntax error in regexp pattern");
      default -> String.valueOf(source.charAt(at++));
    };
  }

  private String openGroup() {
    Matcher flags = read(FLAG_GROUP);
    if (flags == null || flags.group(3).equals(":")) {
      outerFreeSpacing.push(freeSpacing);
    }
    if (flags == null) {
      at++;
      return "(";
    }
    String on = flags.group(1);
    String off = Objects.requireNonNullElse(flags.group(2), "");
    freeSpacing = (freeSpacing || on.contains("x")) && !off.contains("x");
    return "(?" + jdkFlags(on) + "-" + jdkFlags(off) + flags.group(3);
  }

  /** Case is always Unicode's, and the JDK has no other kind of word boundary. */
  private static String jdkFlags(String letters) {
    return letters.replace("u", "").replace("w", "").replace("x", "");
  }

  private String closeGroup() {
    at++;
    freeSpacing = Objects.requireNonNullElse(outerFreeSpacing.poll(), freeSpacing);
    return ")";
  }

  private String set() {
    Matcher posix = read(POSIX_CLASS);
    if (posix != null) {
      return UnicodeProperties.escape(posix.group(2), !posix.group(1).isEmpty());
    }
    at++;
    String negation = skip("^") ? "^" : "";
    String members = union(true);
    while (!skip("]")) {
      boolean subtracts = source.charAt(at) == '-';
      at += 2;
      members = combine(members, subtracts, union(false));
    }
    return "[" + negation + members + "]";
  }

  /** Reads up to the end of the set or its next operator. */
  private String union(boolean bracketIsLiteral) {
    String members = "";
    boolean afterSet = false;
    while (!atEndOfUnion() || (members.isEmpty() && bracketIsLiteral && lookingAt("]"))) {
      if (afterSet && (lookingAt("-[") || lookingAt("&["))) {
        members = combine(members, source.charAt(at++) == '-', set());
      } else {
        afterSet = lookingAt("[");
        members += afterSet ? set() : itemOrRange();
      }
    }
    if (members.isEmpty()) {
      throw error("Syntax error in regexp pattern");
    }
    return members;
  }

  private boolean atEndOfUnion() {
    if (!hasMore()) {
      throw error("Missing closing bracket in character class");
    }
    return lookingAt("]") || lookingAt("&&") || lookingAt("--");
  }

  private static String combine(String left, boolean subtracts, String right) {
    return "[[" + left + "]&&[" + (subtracts ? "^" : "") + right + "]]";
  }

  private String itemOrRange() {
    Item first = item();
    if (!first.isCharacter()
        || atEndOfUnion()
        || lookingAt("-]")
        || lookingAt("-[")
        || !skip("-")) {
      return first.text();
    }
    Item last = hasMore() ? item() : null;
    if (last == null || !last.isCharacter()) {
      throw error("Syntax error in regexp pattern");
    }
    return first.text() + "-" + last.text();
  }

  private Item item() {
    return lookingAt("\\") ? escape(true) : character(literal(nextCodePoint()));
  }

  private Item escape(boolean inSet) {
    if (++at == source.length()) {
      throw error("Unrecognized backslash escape sequence in pattern");
    }
    int letter = nextCodePoint();
    String asWritten = "\\" + Character.toString(letter);
    if (CLASS_ESCAPES.indexOf(letter) >= 0
        || (!inSet && ESCAPES_OUTSIDE_SETS.indexOf(letter) >= 0)) {
      return new Item(asWritten, false);
    }
    return switch (letter) {
      case 'Q' -> new Item(quoted(), false);
      case 'p', 'P' ->
          new Item(UnicodeProperties.escape(argument(IN_BRACES).group(1), letter == 'P'), false);
      case 'N' -> character(asWritten + argument(IN_BRACES).group());
      case 'x' -> character(hex(argument(HEX_DIGITS).group().replaceAll("[{}]", "")));
      case 'U' -> character(hex(argument(EIGHT_HEX_DIGITS).group()));
      case '0' -> character(literal(Integer.parseInt(argument(OCTAL_DIGITS).group(), 8)));
      case 'c' -> character(literal(at < source.length() ? nextCodePoint() & 0x1f : 'c'));
      case 'u' -> character(asWritten + take(4));
      default -> character(CHARACTER_ESCAPES.indexOf(letter) >= 0 ? asWritten : literal(letter));
    };
  }

  private String quoted() {
    StringBuilder literals = new StringBuilder();
    readUntil("\\E").codePoints().forEach(c -> literals.append(literal(c)));
    return literals.toString();
  }

  private static Item character(String text) {
    return new Item(text, true);
  }

  private static String literal(int codePoint) {
    return hex(Integer.toHexString(codePoint));
  }

  private static String hex(String digits) {
    return "\\x{" + digits + "}";
  }

  /** Skips free space and comments first. */
  private boolean hasMore() {
    while (freeSpacing && at < source.length()) {
      if (skip("#")) {
        readUntil("\n");
      } else if (Character.isWhitespace(source.charAt(at))) {
        at++;
      } else {
        break;
      }
    }
    return at < source.length();
  }

  private boolean lookingAt(String text) {
    return source.startsWith(text, at);
  }

  private boolean skip(String text) {
    boolean found = lookingAt(text);
    at += found ? text.length() : 0;
    return found;
  }

  private int nextCodePoint() {
    int codePoint = source.codePointAt(at);
    at += Character.charCount(codePoint);
    return codePoint;
  }

  private String take(int length) {
    int start = at;
    at = Math.min(at + length, source.length());
    return source.substring(start, at);
  }

  /** Returns the text before {@code end}, or all that is left, and moves past both. */
  private String readUntil(String end) {
    int found = source.indexOf(end, at);
    String text = take((found < 0 ? source.length() : found) - at);
    skip(end);
    return text;
  }

  private Matcher read(Pattern expected) {
    Matcher matcher = expected.matcher(source).region(at, source.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  private Matcher argument(Pattern expected) {
    return require(expected, "Unrecognized backslash escape sequence in pattern");
  }

  private Matcher require(Pattern expected, String complaint) {
    Matcher matcher = read(expected);
    if (matcher == null) {
      throw error(complaint);
    }
    return matcher;
  }

  private PatternSyntaxException error(String description) {
    return new PatternSyntaxException(description, source, Math.min(at + 1, source.length()));
  }
}
