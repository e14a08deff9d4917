package capuchin.jvm.test;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import capuchin.jvm.Phone;
import capuchin.jvm.libcore.Regex;
import capuchin.jvm.limits.Limits;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.Rule;
import org.junit.Test;

public final class RegexTest {
  /** A pattern, a text, and the first match as ICU 72's uregex_find gives it. */
  private static final String[][] ICU_RESULTS = {
    {"}", "}", "error"},
    {"a{", "a{", "error"},
    {"\\{a}", "{a}", "error"},
    {"\\{a\\}", "{a}", "0-3"},
    {"a{,2}", "a", "error"},
    {"a{1,2}", "aaa", "0-2"},
    {"]", "]", "0-1"},
    {"[]a]", "]", "0-1"},
    {"[^]a]", "b", "0-1"},
    {"[[]", "[", "error"},
    {"[a-]", "-", "0-1"},
    {"[\\w-.]", "-", "0-1"},
    {"[a-\\d]", "-", "error"},
    {"[a-c-e]", "d", "none"},
    {"[[:alpha:]]", "1x", "1-2"},
    {"[[:digit:][:space:]]+", "a1 2", "1-4"},
    {"[:^alpha:]", "a1", "1-2"},
    {"[:a]", ":", "0-1"},
    {"[a-z--c]", "cd", "1-2"},
    {"[[a-z]-[c]]", "cd", "1-2"},
    {"[[a-z]&[c]]", "dc", "1-2"},
    {"[a-z&&[^c]]", "cd", "1-2"},
    {"[^a[b]]", "abc", "2-3"},
    {"[a&b]", "&", "0-1"},
    {"\\y\\_", "y_", "0-2"},
    {"[\\b]", "b", "0-1"},
    {"\\p{Alpha}", "é", "0-1"},
    {"\\p{Punct}", "$!", "1-2"},
    {"\\p{Letter}", "1a", "1-2"},
    {"\\p{Uppercase_Letter}", "aA", "1-2"},
    {"\\p{Greek}", "aα", "1-2"},
    {"\\p{InCombiningDiacriticalMarks}", "e\u0301", "1-2"},
    {"\\p{Script=Han}", "a中", "1-2"},
    {"\\P{lu}", "Aa", "1-2"},
    {"\\U0001F600", "😀", "0-2"},
    {"[\\uD83D\\uDE00-\\uD83D\\uDE4F]", "a😀", "1-3"},
    {"\\x41\\x{42}\\0103", "ABC", "0-3"},
    {"\\Qa.}\\E+", "a.}}", "0-4"},
    {"(?#note)a", "a", "0-1"},
    {"(?#only)", "a", "0-0"},
    {"a(?#x)+", "aa", "0-2"},
    {"(?x) a b # c", "ab", "0-2"},
    {"(?x:a b) c", "ab c", "0-4"},
    {"(?x)[a b]", " b", "1-2"},
    {"(?wu)a", "a", "0-1"},
    {"(?i)é", "É", "0-1"},
    {"\\w+", "naïve", "0-5"},
    {"\\d", "٣", "0-1"},
    {"\\s", "\u00a0", "0-1"},
    {"\\bé", "aé é", "3-4"},
    {"(?<n>a)\\k<n>\\1", "aaa", "0-3"},
    {"[{}]", "}", "0-1"},
    {"a\\", "a", "error"},
    {"(a", "a", "error"}
  };

  @Rule public final App app = new App();

  @Test
  public void matchesWhatIcuMatches() {
    for (String[] result : ICU_RESULTS) {
      assertEquals(result[0], result[2], firstMatch(result[0], result[1]));
    }
  }

  private static String firstMatch(String regex, String text) {
    try {
      Matcher matcher = Regex.compile(regex).matcher(text);
      return matcher.find() ? matcher.start() + "-" + matcher.end() : "none";
    } catch (PatternSyntaxException e) {
      return "error";
    }
  }

  @Test
  public void aPatternShowsTheAppsTextAndFlags() {
    Pattern pattern = Regex.compile("a (?#b) [c]", Pattern.COMMENTS);
    assertEquals("a (?#b) [c]", pattern.pattern());
    assertEquals(Pattern.COMMENTS, pattern.flags());
    assertTrue(pattern.matcher("ac").matches());
    assertTrue(Regex.compile("}", Pattern.LITERAL).matcher("}").matches());
    assertThrows(
        IllegalArgumentException.class, () -> Regex.compile("a", Pattern.UNICODE_CHARACTER_CLASS));
  }

  @Test
  public void oldAppsGetALeadingEmptyPart() {
    Phone.setTargetSdk(28);
    assertArrayEquals(new String[] {"", "a", "b"}, app.call(() -> Regex.split("ab", "")));
    assertArrayEquals(new String[] {"", "ab"}, app.call(() -> Regex.split("ab", "", 2)));
    Phone.setTargetSdk(29);
    assertArrayEquals(new String[] {"a", "b"}, app.call(() -> Regex.split("ab", "")));
  }

  @Test
  public void oldAppsMayHaveStrayDollarsInReplacements() {
    Callable<String> replace = () -> Regex.replaceAll("a", "(?<n1>a)", "$x $10 ${n1} \\$");
    Phone.setTargetSdk(33);
    assertEquals("x a0 a $", app.call(replace));
    Phone.setTargetSdk(34);
    app.onMain(() -> assertThrows(IllegalArgumentException.class, replace::call));
  }

  @Test
  public void whatOnlyIcuCanDoIsALimit() {
    Throwable property =
        assertThrows(PatternSyntaxException.class, () -> Regex.compile("\\p{Diacritic}"));
    assertTrue(Limits.causeOf(property).isPresent());
    Throwable overflow =
        assertThrows(
            StackOverflowError.class, () -> Regex.matches("(a|bc)*", "abc".repeat(500_000)));
    assertTrue(Limits.causeOf(overflow).isPresent());
    assertFalse(Limits.causeOf(new StackOverflowError()).isPresent());
  }
}
