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

  private record Receiver(String className, String method, Class<?> failure) {}

  /** What had no answer, by who received it and how that would fail. */
  private static final Map<Receiver, String> RECEIVERS = new HashMap<>();

  private NullAnswers() {}

  public static void given(String what) {
    remember(NullPointerException.class, what);
  }

  /** The same for an empty array, and the exception that taking an element of it gives. */
  public static void givenEmpty(String what) {
    remember(ArrayIndexOutOfBoundsException.class, what);
  }

  private static synchronized void remember(Class<?> failure, String what) {
    var callers =
        STACK.walk(frames -> frames.dropWhile(NullAnswers::isOurs).limit(FRAMEWORK_DEPTH).toList());
    for (StackWalker.StackFrame frame : callers) {
      RECEIVERS.put(new Receiver(frame.getClassName(), frame.getMethodName(), failure), what);
      if (Origin.isApp(frame.getDeclaringClass())) {
        break;
      }
    }
  }

  private static boolean isOurs(StackWalker.StackFrame frame) {
    String name = frame.getClassName();
    return name.startsWith("capuchin.") || name.startsWith("jdk.");
  }

  /** The missing answer that explains {@code thrown}, if there is one. */
  public static synchronized Optional<String> behind(Throwable thrown) {
    if (thrown.getStackTrace().length == 0) {
      return Optional.empty();
    }
    StackTraceElement top = thrown.getStackTrace()[0];
    return Optional.ofNullable(
        RECEIVERS.get(new Receiver(top.getClassName(), top.getMethodName(), thrown.getClass())));
  }

  public static synchronized void forget() {
    RECEIVERS.clear();
  }
}
