package capuchin.jvm.parsers;

import capuchin.jvm.AppProcess;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/**
 * The probes that see a parser meet the marks in an invented answer. docs/internals/answers.md
 * explains them.
 */
public final class Parsers {
  /** A key of each object whose fields are still open. With a shape's number, it is a probe. */
  public static final String MARK = "_capuchin";

  private static final int MAX_CONSTANTS = 100;

  private Parsers() {}

  /** The number in a probe, or {@link Hints#NO_SHAPE} if the text is none. */
  public static int shapeIn(String text) {
    if (!text.startsWith(MARK) || !text.substring(MARK.length()).matches("[0-9]{1,9}")) {
      return Hints.NO_SHAPE;
    }
    return Integer.parseInt(text.substring(MARK.length()));
  }

  @ForceInline
  public static void looksUp(Object map, Object key) {
    if (Hints.watching && key instanceof String text && map instanceof AbstractMap<?, ?> known) {
      lookUp(known, text);
    }
  }

  @ForceInline
  public static void compares(Object left, Object right) {
    if (Hints.watching && left instanceof String one && right instanceof String other) {
      compare(one, other, Hints.Kind.VARIABLE);
    }
  }

  @ForceInline
  public static void comparesWithConstant(Object left, Object right) {
    if (Hints.watching && left instanceof String one && right instanceof String other) {
      compare(one, other, Hints.Kind.CONSTANT);
    }
  }

  @ForceInline
  public static void findsProperty(Object model, Object key) {
    if (Hints.watching && key instanceof String text && text.startsWith(MARK)) {
      describe(model, text);
    }
  }

  /** For a parser whose exceptions name no path. */
  public static void readsKey(String key) {
    if (Hints.watching) {
      Hints.noteKey(Hints.NO_SHAPE, key);
    }
  }

  /** Hooks {@code Enum.valueOf}. */
  public static void findsConstant(Class<?> type, String name) {
    if (Hints.watching && name != null && Hints.isInvented(name) && type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        compare(name, ((Enum<?>) constant).name(), Hints.Kind.CONSTANT);
      }
    }
  }

  /** Hooks {@code Throwable.fillInStackTrace}. */
  public static Throwable made(Throwable result, Throwable exception) {
    if (Hints.watching
        && exception instanceof Exception
        && !(exception instanceof CancellationException)
        && !(exception instanceof ReflectiveOperationException)
        && AppProcess.isAppThread()) {
      Hints.noteException(exception);
    }
    return result;
  }

  @DontInline
  private static void lookUp(AbstractMap<?, ?> map, String key) {
    // The JDK's other maps may refuse a key of another type. Gson and Moshi have their own.
    if (key.equals(MARK) || !(map instanceof HashMap || map.getClass().getClassLoader() != null)) {
      return;
    }
    int probed = shapeIn(key);
    if (probed != Hints.NO_SHAPE) {
      Bindings.ofFields(map).ifPresent(schema -> Hints.add(Hints.Kind.MODEL, probed, schema));
      return;
    }
    Object mark = map.get(MARK);
    int shape = mark == null ? Hints.NO_SHAPE : shapeIn(mark.toString().replace("\"", ""));
    if (shape != Hints.NO_SHAPE) {
      Schema field = Schema.of(Schema.Kind.UNKNOWN).asField(key, false, true);
      Hints.add(Hints.Kind.LOOKUP, shape, Schema.of(Schema.Kind.OBJECT, field));
      Hints.noteKey(shape, key);
    } else if (Hints.isInvented(key) && map.size() <= MAX_CONSTANTS && !map.containsKey(key)) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        if (entry.getKey() instanceof String name && entry.getValue() instanceof Enum) {
          compare(key, name, Hints.Kind.CONSTANT);
        }
      }
    }
  }

  @DontInline
  private static void compare(String left, String right, Hints.Kind kind) {
    if (left.startsWith(MARK) != right.startsWith(MARK)) {
      int shape = Math.max(shapeIn(left), shapeIn(right));
      if (shape != Hints.NO_SHAPE) {
        Hints.add(Hints.Kind.NAME, shape, left.startsWith(MARK) ? right : left, "");
      }
      return;
    }
    boolean isLeft = Hints.isInvented(left);
    boolean isRight = Hints.isInvented(right);
    if (isLeft && (!isRight || kind == Hints.Kind.CONSTANT)) {
      Hints.add(kind, Hints.NO_SHAPE, left, right);
    }
    if (isRight && (!isLeft || kind == Hints.Kind.CONSTANT)) {
      Hints.add(kind, Hints.NO_SHAPE, right, left);
    }
  }

  @DontInline
  private static void describe(Object model, String key) {
    int shape = shapeIn(key);
    if (shape != Hints.NO_SHAPE) {
      Descriptors.describe(model)
          .or(() -> Bindings.ofProperties(model))
          .ifPresent(schema -> Hints.add(Hints.Kind.MODEL, shape, schema));
    }
  }
}
