package capuchin.runtime;

import capuchin.protocol.Crash;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Describes a main thread that does not answer. */
final class Hangs {
  /** Code that waits only because its caller told it to. */
  private static final Pattern WAITS_FOR_CALLER =
      Pattern.compile(
          "(java|jdk|sun)\\..*|android\\.os\\.(SystemClock|AsyncTask|ConditionVariable)|android\\.database\\..*");

  private Hangs() {}

  static Crash describe(Thread main) {
    Throwable stack = new Throwable("the main thread was blocked for 5 s");
    stack.setStackTrace(framesOf(main));
    Crash.Builder hang = CrashReports.describe(main, stack).setHang(true);
    hang.setChain(0, hang.getChain(0).toBuilder().setClassName("ANR"));
    // When it is Android's own code that waits, it may be for an answer that this runtime lacks.
    hang.getChain(0).getFramesList().stream()
        .filter(
            frame -> frame.getInApk() || !WAITS_FOR_CALLER.matcher(frame.getClassName()).matches())
        .findFirst()
        .filter(frame -> !frame.getInApk())
        .ifPresent(
            frame ->
                hang.setLimit(
                    "a main thread that waits in "
                        + frame.getClassName()
                        + "."
                        + frame.getMethod()));
    return hang.build();
  }

  /** Without the scheduler's parking, which would make a thread that computes seem to wait. */
  private static StackTraceElement[] framesOf(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .dropWhile(frame -> frame.getClassName().equals("jdk.internal.misc.Unsafe"))
        .toArray(StackTraceElement[]::new);
  }
}
