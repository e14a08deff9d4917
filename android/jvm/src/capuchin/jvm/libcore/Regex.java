package capuchin.jvm.libcore;

import capuchin.jvm.Phone;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import jdk.internal.misc.Unsafe;

/** Android's regular expressions, which are ICU's, on the JDK's matcher. */
public final class Regex {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long SOURCE = UNSAFE.objectFieldOffset(Pattern.class, "pattern");
  private static final long FLAGS = UNSAFE.objectFieldOffset(Pattern.class, "flags");
  private static final long FINAL_FLAGS = UNSAFE.objectFieldOffset(Pattern.class, "flags0");

  private static final String METACHARACTERS = "\\?*+[](){}^$.|";
  private static final int SPLIT_DROPS_LEADING_SINCE = 29;
  private static final int STRICT_REPLACEMENT_SINCE = 34;

  private Regex() {}

  public static Pattern compile(String regex) {
    return compile(regex, 0);
  }

  public static Pattern compile(String regex, int flags) {
    if ((flags & Pattern.CANON_EQ) != 0) {
      throw new IllegalArgumentException("CANON_EQ flag isn't supported");
    }
    if ((flags & Pattern.UNICODE_CHARACTER_CLASS) != 0) {
      throw new IllegalArgumentException("UNICODE_CHARACTER_CLASS flag not supported");
    }
    String translated =
        (flags & Pattern.LITERAL) != 0
            ? regex
            : IcuSyntax.translate(regex, (flags & Pattern.COMMENTS) != 0);
    Pattern pattern;
    try {
      pattern =
          Pattern.compile(translated, flags & ~Pattern.COMMENTS | Pattern.UNICODE_CHARACTER_CLASS);
    } catch (PatternSyntaxException e) {
      throw new PatternSyntaxException(
          e.getDescription(), regex, Math.min(e.getIndex(), regex.length()));
    }
    // The matcher is built; from here on these fields only answer pattern() and flags().
    UNSAFE.putReference(pattern, SOURCE, regex);
    UNSAFE.putInt(pattern, FLAGS, flags);
    UNSAFE.putInt(pattern, FINAL_FLAGS, flags);
    return pattern;
  }

  public static boolean matches(String regex, CharSequence input) {
    return compile(regex).matcher(input).matches();
  }

  public static boolean stringMatches(String input, String regex) {
    return matches(regex, Objects.requireNonNull(input));
  }

  public static String replaceAll(String input, String regex, String replacement) {
    return compile(regex).matcher(input).replaceAll(replacement);
  }

  public static String replaceFirst(String input, String regex, String replacement) {
    return compile(regex).matcher(input).replaceFirst(replacement);
  }

  public static String[] split(String input, String regex) {
    return split(input, regex, 0);
  }

  public static String[] split(String input, String regex, int limit) {
    boolean plain = regex.length() == 1 && METACHARACTERS.indexOf(regex.charAt(0)) < 0;
    return plain ? input.split(regex, limit) : split(compile(regex), input, limit);
  }

  public static String[] split(Pattern pattern, CharSequence input) {
    return split(pattern, input, 0);
  }

  /** Old apps get an empty first part for an empty match at the start, and index by that. */
  public static String[] split(Pattern pattern, CharSequence input, int limit) {
    if (limit != 1 && !input.isEmpty() && Phone.appTargetsBelow(SPLIT_DROPS_LEADING_SINCE)) {
      Matcher first = pattern.matcher(input);
      if (first.lookingAt() && first.end() == 0) {
        String[] rest = pattern.split(input, limit > 0 ? limit - 1 : limit);
        return Stream.concat(Stream.of(""), Arrays.stream(rest)).toArray(String[]::new);
      }
    }
    return pattern.split(input, limit);
  }

  /** For old apps a group's number has one digit, and a dollar before anything else is dropped. */
  public static String replacement(Matcher matcher, Appendable out, String replacement) {
    if (replacement.indexOf('$') < 0 || !Phone.appTargetsBelow(STRICT_REPLACEMENT_SINCE)) {
      return replacement;
    }
    StringBuilder strict = new StringBuilder();
    for (int i = 0; i < replacement.length(); i++) {
      char c = replacement.charAt(i);
      if (i + 1 == replacement.length() || (c != '\\' && c != '$')) {
        strict.append(isDigit(c) ? "\\" : "").append(c);
      } else if (replacement.startsWith("${", i)) {
        int end = replacement.indexOf('}', i) < 0 ? i + 1 : replacement.indexOf('}', i);
        strict.append(replacement, i, end + 1);
        i = end;
      } else if (c == '\\' || isDigit(replacement.charAt(i + 1))) {
        strict.append(c).append(replacement.charAt(++i));
      } else if (replacement.charAt(i + 1) == '$') {
        strict.append("\\$");
        i++;
      }
    }
    return strict.toString();
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
