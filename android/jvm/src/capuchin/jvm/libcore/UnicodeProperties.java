package capuchin.jvm.libcore;

import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds the JDK's name for a property of ICU's, which has long names and ignores case. */
final class UnicodeProperties {
  private static final Map<String, String> SHORT_NAMES =
      pairs(
          """
          letter L casedletter LC uppercaseletter Lu lowercaseletter Ll titlecaseletter Lt
          modifierletter Lm otherletter Lo mark M nonspacingmark Mn spacingmark Mc enclosingmark Me
          number N decimalnumber Nd letternumber Nl othernumber No punctuation P
          connectorpunctuation Pc dashpunctuation Pd openpunctuation Ps closepunctuation Pe
          initialpunctuation Pi finalpunctuation Pf otherpunctuation Po symbol S mathsymbol Sm
          currencysymbol Sc modifiersymbol Sk othersymbol So separator Z spaceseparator Zs
          lineseparator Zl paragraphseparator Zp other C control Cc format Cf surrogate Cs
          privateuse Co unassigned Cn any all ascii ASCII xdigit XDigit
          """);

  private UnicodeProperties() {}

  /** The escape for the characters that have the property, or that lack it. */
  static String escape(String name, boolean negated) {
    String loose =
        name.toLowerCase(Locale.ROOT)
            .replaceAll("[ _-]", "")
            .replaceFirst("^(gc|generalcategory)=", "");
    String capitalised =
        loose.isEmpty() ? "" : Character.toUpperCase(loose.charAt(0)) + loose.substring(1);
    List<String> candidates =
        List.of(SHORT_NAMES.getOrDefault(loose, name), capitalised, "Is" + name.replace(' ', '_'));
    for (String candidate : candidates) {
      String escape = (negated ? "\\P{" : "\\p{") + candidate + "}";
      if (jdkKnows(escape)) {
        return escape;
      }
    }
    // ICU has many more, so the app may well be right.
    throw Limits.mark(
        new PatternSyntaxException("Incorrect Unicode property", name, -1),
        LimitKind.REGEX_PROPERTY,
        name);
  }

  private static boolean jdkKnows(String escape) {
    try {
      Pattern.compile(escape, Pattern.UNICODE_CHARACTER_CLASS);
      return true;
    } catch (PatternSyntaxException unknown) {
      return false;
    }
  }

  private static Map<String, String> pairs(String table) {
    String[] words = table.strip().split("\\s+");
    Map<String, String> pairs = new HashMap<>();
    for (int i = 0; i < words.length; i += 2) {
      pairs.put(words[i], words[i + 1]);
    }
    return Map.copyOf(pairs);
  }
}
