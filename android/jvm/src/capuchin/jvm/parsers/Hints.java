package capuchin.jvm.parsers;

import capuchin.jvm.hotspot.Fields;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Collects what the app has done with invented answers, for the engine. */
public final class Hints {
  /** In the engine's order. */
  public enum Kind {
    MODEL,
    LOOKUP,
    NAME,
    CONSTANT,
    VARIABLE,
    EXCEPTION
  }

  /** As ParseHint in engine/model/servers/schema.h. */
  public record Hint(Kind kind, int shape, Schema schema, String text, String other) {}

  public static final int NO_SHAPE = -1;

  private static final Schema NOTHING = Schema.of(Schema.Kind.UNKNOWN);
  private static final int MAX_HINTS = 20_000;
  private static final int MAX_EXCEPTIONS = 200;
  private static final int MAX_MESSAGE = 1000;

  /** Its message is set only after its stack, and so is read later. */
  private record Thrown(Throwable exception, Key key) {}

  private record Key(int shape, String text) {}

  private static final Key NO_KEY = new Key(NO_SHAPE, "");

  /** The last that each thread has read in this step. */
  private static final Map<Long, Key> KEYS = new HashMap<>();

  private static final Set<String> VALUES = ConcurrentHashMap.newKeySet();
  private static final Set<Hint> KNOWN = new HashSet<>();
  private static final List<Hint> UNSENT = new ArrayList<>();
  private static final List<Thrown> THROWN = new ArrayList<>();

  /** Every probe reads it, and does nothing more until an answer has been invented. */
  static boolean watching;

  private Hints() {}

  public static boolean areWanted() {
    return watching;
  }

  public static void watch(Collection<String> values) {
    VALUES.addAll(values);
    watching = true;
  }

  public static synchronized void forget() {
    watching = false;
    VALUES.clear();
    KNOWN.clear();
    UNSENT.clear();
    THROWN.clear();
  }

  public static synchronized List<Hint> drain() {
    for (Thrown thrown : THROWN) {
      Object text = Fields.get(thrown.exception(), Throwable.class, "detailMessage");
      String message = text == null ? "" : (String) text;
      add(
          new Hint(
              Kind.EXCEPTION,
              thrown.key().shape(),
              NOTHING.asField(thrown.key().text(), false, false),
              thrown.exception().getClass().getName(),
              message.substring(0, Math.min(message.length(), MAX_MESSAGE))));
    }
    THROWN.clear();
    KEYS.clear();
    List<Hint> hints = List.copyOf(UNSENT);
    UNSENT.clear();
    return hints;
  }

  public static void add(Kind kind, int shape, Schema schema) {
    add(new Hint(kind, shape, schema, "", ""));
  }

  static void add(Kind kind, int shape, String text, String other) {
    add(new Hint(kind, shape, NOTHING, text, other));
  }

  static boolean isInvented(String value) {
    return VALUES.contains(value);
  }

  /** An exception that follows is likely to be about this key's value. */
  static synchronized void noteKey(int shape, String key) {
    KEYS.put(Thread.currentThread().threadId(), new Key(shape, key));
  }

  static synchronized void noteException(Throwable exception) {
    if (THROWN.size() < MAX_EXCEPTIONS) {
      THROWN.add(
          new Thrown(exception, KEYS.getOrDefault(Thread.currentThread().threadId(), NO_KEY)));
    }
  }

  private static synchronized void add(Hint hint) {
    if (KNOWN.size() < MAX_HINTS && KNOWN.add(hint)) {
      UNSENT.add(hint);
    }
  }
}
