package capuchin.translate;

import static org.junit.Assert.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.Rule;
import org.junit.Test;

/** Every arithmetic, comparing and converting opcode against Java's operators, on edge values. */
public final class ArithmeticTest {
  private static final Map<Character, String> NAMES =
      Map.of('I', "int", 'J', "long", 'F', "float", 'D', "double");
  private static final Map<Character, List<Number>> VALUES =
      Map.of(
          'I', List.of(0, 1, -1, 7, -33, 200, 70000, Integer.MIN_VALUE, Integer.MAX_VALUE),
          'J', List.of(0L, 1L, -1L, 7L, 1L << 40, Long.MIN_VALUE, Long.MAX_VALUE),
          'F', List.of(0f, -0f, 2.5f, -7f, 1e30f, Float.NaN, Float.NEGATIVE_INFINITY),
          'D', List.of(0d, -0d, 2.5, -7d, 1e300, Double.NaN, Double.POSITIVE_INFINITY));

  private record Case(String name, String types, BiFunction<Number, Number, Object> expected) {}

  @Rule public final Toolchain tools = new Toolchain();

  private final StringBuilder smali =
      new StringBuilder(".class public LCases;\n.super Ljava/lang/Object;\n");
  private final List<Case> cases = new ArrayList<>();

  @Test
  public void opcodesAgreeWithJava() throws Exception {
    addBinaryOperations();
    addUnaryOperations();
    addComparisons();
    Class<?> translated = tools.load(smali.toString()).loadClass("Cases");
    for (int i = 0; i < cases.size(); i++) {
      Case each = cases.get(i);
      for (Number a : VALUES.get(each.types().charAt(0))) {
        for (Number b : VALUES.get(each.types().charAt(1))) {
          assertEquals(
              each.name() + " with " + a + ", " + b,
              expected(each, a, b),
              Calls.outcome(translated, "case" + i, a, b));
        }
      }
    }
  }

  private static Object expected(Case each, Number a, Number b) {
    try {
      return each.expected().apply(a, b);
    } catch (ArithmeticException thrown) {
      return "throws ArithmeticException";
    }
  }

  private static String wide(char type) {
    return type == 'J' || type == 'D' ? "-wide" : "";
  }

  /** The code finds its operands in v0 and v2, and leaves its result in v0. */
  private void add(String code, String types, char result, BiFunction<Number, Number, Object> fn) {
    char first = types.charAt(0);
    smali.append(
        """
        .method public static case%d(%s)%s
        .locals 4
        move%s v0, p0
        move%s v2, p%d
        %s
        return%s v0
        .end method
        """
            .formatted(
                cases.size(),
                types,
                result,
                wide(first),
                wide(types.charAt(1)),
                wide(first).isEmpty() ? 1 : 2,
                code,
                wide(result)));
    cases.add(new Case(code, types, fn));
  }

  private void addBinaryOperations() {
    for (String op : "add sub mul div rem and or xor shl shr ushr".split(" ")) {
      boolean shifts = op.contains("sh");
      for (char type : (shifts || op.matches("and|x?or") ? "IJ" : "IJFD").toCharArray()) {
        String name = op + "-" + NAMES.get(type);
        String types = "" + type + (shifts ? 'I' : type);
        add(name + " v0, v0, v2", types, type, (a, b) -> compute(op, a, b));
        add(name + "/2addr v0, v2", types, type, (a, b) -> compute(op, a, b));
      }
      if (!op.equals("sub")) {
        add(op + "-int/lit8 v0, v0, -3", "II", 'I', (a, b) -> compute(op, a, -3));
      }
      if (!op.equals("sub") && !shifts) {
        add(op + "-int/lit16 v0, v0, -300", "II", 'I', (a, b) -> compute(op, a, -300));
      }
    }
    add("rsub-int v0, v0, 300", "II", 'I', (a, b) -> 300 - a.intValue());
    add("rsub-int/lit8 v0, v0, -3", "II", 'I', (a, b) -> -3 - a.intValue());
  }

  private static Object compute(String op, Number a, Number b) {
    return switch (a) {
      case Integer x when op.equals("shl") -> x << b.intValue();
      case Integer x when op.equals("shr") -> x >> b.intValue();
      case Integer x when op.equals("ushr") -> x >>> b.intValue();
      case Integer x -> (int) computeLong(op, x, b.longValue());
      case Long x -> computeLong(op, x, b.longValue());
      case Float x -> (float) computeDouble(op, x, b.doubleValue());
      default -> computeDouble(op, a.doubleValue(), b.doubleValue());
    };
  }

  private static long computeLong(String op, long a, long b) {
    return switch (op) {
      case "add" -> a + b;
      case "sub" -> a - b;
      case "mul" -> a * b;
      case "div" -> a / b;
      case "rem" -> a % b;
      case "and" -> a & b;
      case "or" -> a | b;
      case "xor" -> a ^ b;
      case "shl" -> a << b;
      case "shr" -> a >> b;
      default -> a >>> b;
    };
  }

  private static double computeDouble(String op, double a, double b) {
    return switch (op) {
      case "add" -> a + b;
      case "sub" -> a - b;
      case "mul" -> a * b;
      case "div" -> a / b;
      default -> a % b;
    };
  }

  private void addUnary(String name, char from, char to, Function<Number, Object> fn) {
    add(name + " v0, v0", from + "I", to, (a, b) -> fn.apply(a));
  }

  private void addUnaryOperations() {
    addUnary("neg-int", 'I', 'I', a -> -a.intValue());
    addUnary("neg-long", 'J', 'J', a -> -a.longValue());
    addUnary("neg-float", 'F', 'F', a -> -a.floatValue());
    addUnary("neg-double", 'D', 'D', a -> -a.doubleValue());
    addUnary("not-int", 'I', 'I', a -> ~a.intValue());
    addUnary("not-long", 'J', 'J', a -> ~a.longValue());
    addUnary("int-to-byte", 'I', 'I', a -> (int) a.byteValue());
    addUnary("int-to-short", 'I', 'I', a -> (int) a.shortValue());
    addUnary("int-to-char", 'I', 'I', a -> a.intValue() & 0xffff);
    Map<Character, Function<Number, Object>> conversions =
        Map.of(
            'I', Number::intValue,
            'J', Number::longValue,
            'F', Number::floatValue,
            'D', Number::doubleValue);
    for (char from : "IJFD".toCharArray()) {
      for (char to : "IJFD".replace("" + from, "").toCharArray()) {
        addUnary(NAMES.get(from) + "-to-" + NAMES.get(to), from, to, conversions.get(to));
      }
    }
  }

  private void addComparisons() {
    add("cmp-long v0, v0, v2", "JJ", 'I', (a, b) -> Long.compare(a.longValue(), b.longValue()));
    for (char type : "FD".toCharArray()) {
      String rest = NAMES.get(type) + " v0, v0, v2";
      add("cmpl-" + rest, "" + type + type, 'I', (a, b) -> compare(a, b, -1));
      add("cmpg-" + rest, "" + type + type, 'I', (a, b) -> compare(a, b, 1));
    }
    String choice = ", :yes\nconst/4 v0, 0\nreturn v0\n:yes\nconst/4 v0, 1";
    Map.of("eq", "=", "ne", "<>", "lt", "<", "ge", "=>", "gt", ">", "le", "<=")
        .forEach(
            (name, orders) -> {
              BiFunction<Number, Number, Object> holds =
                  (a, b) -> orders.indexOf("<=>".charAt(compare(a, b, 0) + 1)) >= 0 ? 1 : 0;
              add("if-" + name + " v0, v2" + choice, "II", 'I', holds);
              add("if-" + name + "z v0" + choice, "II", 'I', (a, b) -> holds.apply(a, 0));
              String zeroOnTheLeft = "const/4 v0, 0\nif-" + name + " v0, v2";
              add(zeroOnTheLeft + choice, "II", 'I', (a, b) -> holds.apply(0, b));
            });
  }

  private static int compare(Number a, Number b, int unordered) {
    double x = a.doubleValue();
    double y = b.doubleValue();
    return x == y ? 0 : x < y ? -1 : x > y ? 1 : unordered;
  }
}
