package capuchin.jvm.limits;

import capuchin.jvm.libcore.Classes;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The calls at which the app's process got a made-up answer, or none. The engine follows the values
 * of a crash back to them.
 */
public final class Gaps {
  private static final int MAX_GAPS = 500;
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** A method of the app that a phone might call. With an empty name, each that the type has. */
  public record Callback(Class<?> type, String method) {}

  /**
   * @param isMissingPart else a single call had no answer
   * @param thrown what the app may get in place of an answer, or null
   * @param nullType the type of the null that it gets, or null
   */
  public record Gap(
      String what,
      boolean isMissingPart,
      Class<?> thrown,
      Class<?> nullType,
      List<Callback> unheard) {}

  /** The stack is that of {@code place}. */
  public record Met(Gap gap, Throwable place) {}

  private record Call(Class<?> type, String method, int index) {}

  /** The engine also asks which Handler has met a gap, and the thread tells those apart. */
  private record Key(Gap gap, List<Call> calls, String thread) {}

  private static final Map<Key, Met> met = new LinkedHashMap<>();

  private Gaps() {}

  /** The calling thread has met the gap. */
  public static void note(Gap gap) {
    note(gap, STACK.walk(Gaps::callersAmong));
  }

  /** The innermost frames of the app. The second tells apart the users of a wrapper. */
  public static List<StackFrame> callersAmong(Stream<StackFrame> frames) {
    return frames.filter(frame -> Classes.isApps(frame.getDeclaringClass())).limit(2).toList();
  }

  /** The same for a caller that has walked the stack, with {@link #callersAmong}. */
  public static synchronized void note(Gap gap, List<StackFrame> callers) {
    List<Call> calls =
        callers.stream()
            .map(it -> new Call(it.getDeclaringClass(), it.getMethodName(), it.getByteCodeIndex()))
            .toList();
    Key key = new Key(gap, calls, Thread.currentThread().getName());
    boolean reachesApp = !calls.isEmpty() || !gap.unheard().isEmpty();
    if (reachesApp && met.size() < MAX_GAPS && !met.containsKey(key)) {
      met.put(key, new Met(gap, new Throwable()));
    }
  }

  public static synchronized List<Met> all() {
    return new ArrayList<>(met.values());
  }

  public static synchronized void forget() {
    met.clear();
  }
}
