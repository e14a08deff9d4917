package capuchin.runtime;

import capuchin.jvm.limits.LimitKind;
import capuchin.protocol.Crash;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Describes a main thread that does not answer. */
final class AnrReports {
  /** Code that waits only because its caller told it to. */
  private static final Pattern WAITS_FOR_CALLER =
      Pattern.compile(
          "(java|jdk|sun)\\..*|android\\.os\\.(SystemClock|AsyncTask|ConditionVariable)|android\\.database\\..*");

  /** Cryptography, which is many times slower here. */
  private static final Pattern NATIVE_ON_PHONES =
      Pattern.compile("(sun\\.security|com\\.sun\\.crypto|org\\.bouncycastle)\\..*");

  private AnrReports() {}

  static Crash describe(Thread main, boolean isComputing) {
    Throwable stack = new Throwable("the main thread was blocked for 5 s");
    stack.setStackTrace(framesOf(main));
    Crash.Builder hang = CrashReports.describe(main, stack).setHang(true);
    hang.setChain(0, hang.getChain(0).toBuilder().setClassName("ANR"));
    List<Crash.Frame> frames = hang.getChain(0).getFramesList();
    (isComputing ? slowerHere(frames) : waitOfAndroid(frames)).ifPresent(hang::setLimit);
    return hang.build();
  }

  /** When it is Android's own code that waits, it may be for an answer that this runtime lacks. */
  private static Optional<String> waitOfAndroid(List<Crash.Frame> frames) {
    return frames.stream()
        .filter(
            frame -> frame.getInApk() || !WAITS_FOR_CALLER.matcher(frame.getClassName()).matches())
        .findFirst()
        .filter(frame -> !frame.getInApk())
        .map(frame -> LimitKind.FRAMEWORK_WAIT.text(nameOf(frame)));
  }

  /** Work that the app has called for is the app's, wherever in Android's code the time goes. */
  private static Optional<String> slowerHere(List<Crash.Frame> frames) {
    List<Crash.Frame> called = frames.stream().takeWhile(frame -> !frame.getInApk()).toList();
    boolean isApps = called.size() < frames.size();
    return called.stream()
        .filter(frame -> !isApps || NATIVE_ON_PHONES.matcher(frame.getClassName()).matches())
        .findFirst()
        .map(frame -> LimitKind.SLOW_COMPUTATION.text(frame.getClassName()));
  }

  private static String nameOf(Crash.Frame frame) {
    return frame.getClassName() + "." + frame.getMethod();
  }

  /** Without the scheduler's parking, which would make a thread that computes seem to wait. */
  private static StackTraceElement[] framesOf(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .dropWhile(frame -> frame.getClassName().equals("jdk.internal.misc.Unsafe"))
        .toArray(StackTraceElement[]::new);
  }
}
