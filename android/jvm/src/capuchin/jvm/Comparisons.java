package capuchin.jvm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/** Notes what the app compares typed text with. Translated code calls it before each comparison. */
public final class Comparisons {
  public record Seen(String typed, String other, boolean numeric) {}

  private static final int WATCHED_TEXTS = 6;
  private static final int MAX_LENGTH = 100;
  private static final int MAX_FOR_EACH_TEXT = 24;

  /** A smaller number would be mistaken for every counter. */
  private static final double LEAST_WATCHED_NUMBER = 13;

  private static final Map<String, Set<String>> SENT = new HashMap<>();
  private static final List<Seen> UNSENT = new ArrayList<>();

  /** The latest first. */
  private static String[] texts = {};

  private static boolean watchesNumbers;
  private static String numberText = "";
  private static double number = Double.NaN;
  private static String earlierNumberText = "";
  private static double earlierNumber = Double.NaN;

  private Comparisons() {}

  public static synchronized void watch(String typed) {
    if (typed.isBlank() || typed.length() > MAX_LENGTH) {
      return;
    }
    SENT.putIfAbsent(typed, new HashSet<>());
    List<String> latest = new ArrayList<>(Arrays.asList(texts));
    latest.remove(typed);
    latest.addFirst(typed);
    texts = latest.stream().limit(WATCHED_TEXTS).toArray(String[]::new);
    if (typed.matches("[0-9]+(\\.[0-9]+)?") && Double.parseDouble(typed) >= LEAST_WATCHED_NUMBER) {
      earlierNumberText = numberText;
      earlierNumber = number;
      watchesNumbers = true;
      numberText = typed;
      number = Double.parseDouble(typed);
    }
  }

  public static synchronized void forget() {
    texts = new String[0];
    watchesNumbers = false;
    number = Double.NaN;
    earlierNumber = Double.NaN;
    SENT.clear();
    UNSENT.clear();
  }

  public static synchronized List<Seen> drain() {
    List<Seen> seen = List.copyOf(UNSENT);
    UNSENT.clear();
    return seen;
  }

  @ForceInline
  public static void objects(Object left, Object right) {
    if (left instanceof String one && right instanceof String other) {
      strings(one, other);
    }
  }

  @ForceInline
  public static void ints(int left, int right) {
    if (watchesNumbers) {
      compare(left, right);
    }
  }

  @ForceInline
  public static void longs(long left, long right) {
    if (watchesNumbers) {
      compare(left, right);
    }
  }

  @ForceInline
  public static void floats(float left, float right) {
    if (watchesNumbers) {
      compare(left, right);
    }
  }

  @ForceInline
  public static void doubles(double left, double right) {
    if (watchesNumbers) {
      compare(left, right);
    }
  }

  @DontInline
  private static void compare(double left, double right) {
    if (left == number || right == number || left == earlierNumber || right == earlierNumber) {
      numbers(left, right);
    }
  }

  @DontInline
  private static void numbers(double left, double right) {
    boolean leftIsTyped = left == number || left == earlierNumber;
    double other = leftIsTyped ? right : left;
    if (Double.isFinite(other)) {
      note(
          (leftIsTyped ? left : right) == number ? numberText : earlierNumberText,
          other == (long) other ? Long.toString((long) other) : Double.toString(other),
          true);
    }
  }

  private static void strings(String left, String right) {
    for (String typed : texts) {
      if (typed.equalsIgnoreCase(left)) {
        note(typed, right, false);
      } else if (typed.equalsIgnoreCase(right)) {
        note(typed, left, false);
      }
    }
  }

  private static synchronized void note(String typed, String other, boolean numeric) {
    Set<String> sent = SENT.get(typed);
    if (sent.size() < MAX_FOR_EACH_TEXT
        && !other.isEmpty()
        && other.length() <= MAX_LENGTH
        && !other.equalsIgnoreCase(typed)
        && sent.add(other)) {
      UNSENT.add(new Seen(typed, other, numeric));
    }
  }
}
