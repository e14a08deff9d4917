package capuchin.system.binder;

import android.os.IInterface;
import capuchin.hidden.ClassOrigin;
import capuchin.jvm.limits.Gaps;
import capuchin.jvm.limits.LimitKind;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The calls to a system service that got an empty answer. Those that the app made are counted, and
 * are gaps. The engine follows an answer through the app's code; this follows it through Android's.
 */
public final class UnansweredCalls {
  /** A call that lies deeper in the framework is the framework's own business. */
  private static final int FRAMEWORK_DEPTH = 4;

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  private static final Pattern CALLBACK =
      Pattern.compile("android\\..*(Listener|Callback|Observer|OutcomeReceiver)");
  private static final Pattern NULL_RECEIVER =
      Pattern.compile("Cannot invoke \"([^(]+)\\.[^.(]+\\(");

  private record Receiver(String className, String method) {}

  /** Innermost first. */
  private record Callers(List<StackFrame> framework, List<StackFrame> app) {}

  private static final Map<String, Integer> counts = new LinkedHashMap<>();

  /** Android's methods that have waited for a made-up null since the engine last looked. */
  private static final Map<Receiver, String> receivers = new HashMap<>();

  /** The types of the nulls that the process has been given. */
  private static final Map<String, String> nulls = new HashMap<>();

  private UnansweredCalls() {}

  static synchronized void note(Method call, Object answer) {
    String name = call.getDeclaringClass().getSimpleName() + "." + call.getName();
    String what = LimitKind.UNANSWERED_CALL.text(name);
    boolean hasResult = call.getReturnType() != void.class;
    boolean isNull = hasResult && answer == null;
    Callers callers = STACK.walk(UnansweredCalls::callersAmong);
    List<StackFrame> framework = callers.framework();
    if (isNull) {
      framework.forEach(
          it -> receivers.put(new Receiver(it.getClassName(), it.getMethodName()), what));
      nulls.put(call.getReturnType().getName(), what);
    }
    if (framework.isEmpty() || callers.app().isEmpty()) {
      return;
    }
    counts.merge(name, 1, Integer::sum);
    MethodType api = framework.getLast().getMethodType();
    List<Gaps.Callback> unheard = takesCallback(call) ? callbacksOf(api) : List.of();
    if (hasResult || !unheard.isEmpty()) {
      Gaps.note(
          new Gaps.Gap(what, false, null, isNull ? api.returnType() : null, unheard),
          callers.app());
    }
  }

  /** Reads no further than the framework's depth unless the app has made the call. */
  private static Callers callersAmong(Stream<StackFrame> all) {
    List<StackFrame> framework = new ArrayList<>();
    Iterator<StackFrame> frames = all.dropWhile(UnansweredCalls::isOurs).iterator();
    while (framework.size() <= FRAMEWORK_DEPTH && frames.hasNext()) {
      StackFrame frame = frames.next();
      if (ClassOrigin.isApp(frame.getDeclaringClass())) {
        Stream<StackFrame> outwards =
            Stream.iterate(
                frame, Objects::nonNull, inner -> frames.hasNext() ? frames.next() : null);
        return new Callers(framework, Gaps.callersAmong(outwards));
      }
      framework.add(frame);
    }
    return new Callers(framework, List.of());
  }

  private static boolean isOurs(StackFrame frame) {
    String name = frame.getClassName();
    return name.startsWith("capuchin.") || name.startsWith("jdk.");
  }

  private static boolean takesCallback(Method call) {
    return Arrays.stream(call.getParameterTypes()).anyMatch(IInterface.class::isAssignableFrom);
  }

  private static List<Gaps.Callback> callbacksOf(MethodType api) {
    return api.parameterList().stream()
        .filter(type -> CALLBACK.matcher(type.getName()).matches())
        .map(type -> new Gaps.Callback(type, ""))
        .toList();
  }

  /**
   * The call whose null Android's own code has failed on. {@code frames} are those of {@code
   * thrown} above the app's.
   */
  public static synchronized Optional<String> behind(
      Throwable thrown, List<StackTraceElement> frames) {
    if (!(thrown instanceof NullPointerException) || frames.isEmpty()) {
      return Optional.empty();
    }
    Matcher used = NULL_RECEIVER.matcher(String.valueOf(thrown.getMessage()));
    if (used.lookingAt()
        && used.group(1).startsWith("android.")
        && nulls.containsKey(used.group(1))) {
      return Optional.of(nulls.get(used.group(1)));
    }
    return frames.stream()
        .limit(FRAMEWORK_DEPTH + 1)
        .map(frame -> receivers.get(new Receiver(frame.getClassName(), frame.getMethodName())))
        .filter(what -> what != null)
        .findFirst();
  }

  /** Returns the counts of the app's calls since the last time. */
  public static synchronized Map<String, Integer> drain() {
    Map<String, Integer> drained = new LinkedHashMap<>(counts);
    counts.clear();
    receivers.clear();
    return drained;
  }

  public static synchronized void forgetProcess() {
    nulls.clear();
  }
}
