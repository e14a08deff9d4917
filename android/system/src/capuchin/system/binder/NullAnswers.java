package capuchin.system.binder;

import capuchin.hidden.Origin;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Remembers where this runtime answered null only because it has no answer, so that the
 * NullPointerException that follows is not blamed on the app.
 *
 * <p>The rule is narrow: the exception must start in a method that was waiting for that very answer
 * (a framework method close to the call, or the app's method that made it), and before the engine
 * next looks at the screen.
 */
public final class NullAnswers {
  private static final int FRAMEWORK_DEPTH = 4;
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** What had no answer, by the class and method that received the null. */
  private static final Map<String, String> RECEIVERS = new HashMap<>();

  private NullAnswers() {}

  public static synchronized void given(String what) {
    var callers =
        STACK.walk(
            frames ->
                frames
                    .dropWhile(frame -> frame.getClassName().matches("(capuchin|jdk)\\..*"))
                    .limit(FRAMEWORK_DEPTH)
                    .toList());
    for (StackWalker.StackFrame frame : callers) {
      RECEIVERS.put(frame.getClassName() + "." + frame.getMethodName(), what);
      if (Origin.isApp(frame.getDeclaringClass())) {
        break;
      }
    }
  }

  /** The missing answer that explains {@code thrown}, if there is one. */
  public static synchronized Optional<String> behind(Throwable thrown) {
    if (!(thrown instanceof NullPointerException) || thrown.getStackTrace().length == 0) {
      return Optional.empty();
    }
    StackTraceElement top = thrown.getStackTrace()[0];
    return Optional.ofNullable(RECEIVERS.get(top.getClassName() + "." + top.getMethodName()));
  }

  public static synchronized void forget() {
    RECEIVERS.clear();
  }
}
