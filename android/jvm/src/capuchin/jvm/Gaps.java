package capuchin.jvm;

import capuchin.jvm.libcore.Classes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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

  private record Key(Gap gap, List<Call> calls) {}

  private static final Map<Key, Met> met = new LinkedHashMap<>();

  private Gaps() {}

  /** The calling thread has met the gap. */
  public static synchronized void note(Gap gap) {
    // The second call tells apart the users of a wrapper.
    List<Call> calls =
        STACK.walk(
            frames ->
                frames
                    .filter(frame -> Classes.isApps(frame.getDeclaringClass()))
                    .limit(2)
                    .map(
                        it ->
                            new Call(
                                it.getDeclaringClass(), it.getMethodName(), it.getByteCodeIndex()))
                    .toList());
    Key key = new Key(gap, calls);
    boolean reachesApp = !calls.isEmpty() || !gap.unheard().isEmpty();
    if (reachesApp && met.size() < MAX_GAPS && !met.containsKey(key)) {
      met.put(key, new Met(gap, new Throwable()));
    }
  }

  public static synchronized List<Met> all() {
    return new ArrayList<>(met.values());
  }

  static synchronized void forget() {
    met.clear();
  }
}
