package capuchin.runtime;

import capuchin.jvm.Probes;
import capuchin.jvm.limits.Gaps;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.protocol.Crash;
import capuchin.protocol.Gap;
import capuchin.system.binder.Parcels;
import capuchin.system.binder.UnansweredCalls;
import capuchin.system.packages.InstalledApp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Describes an uncaught exception as a phone would show it, and says when the runtime caused it.
 */
final class CrashReports {
  private static final int MAX_CAUSES = 10;
  private static final int MAX_FRAMES = 200;
  private static final int MAX_FRAMES_OF_GAP = 40;
  private static final int MAX_MESSAGE = 2000;
  private static final Pattern RUNTIME =
      Pattern.compile("(capuchin|org\\.robolectric|com\\.google\\.common)\\..*");
  private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com\\.sun)\\..*");
  private static final Pattern NO_SPACE =
      Pattern.compile("No space left on device|ENOSPC|database or disk is full");
  private static final Pattern MOVED_BODY =
      Pattern.compile("^\\$\\$robo\\$\\$[^$]*\\$(.*?)(\\$nativeBinding)?$");

  private CrashReports() {}

  /** Without asking whose fault it is. */
  static Crash.Builder describe(Thread thread, Throwable uncaught) {
    Crash.Builder crash = Crash.newBuilder().setThread(thread.getName());
    chainOf(uncaught).forEach(thrown -> crash.addChain(describe(thrown)));
    return crash;
  }

  static Crash describe(Thread thread, Throwable uncaught, InstalledApp app, ClassLoader classes) {
    Crash.Builder crash = describe(thread, uncaught);
    List<Throwable> chain = chainOf(uncaught);
    Throwable root = chain.getLast();
    Limits.causeOf(uncaught)
        .or(() -> UnansweredCalls.behind(root, framesAboveApp(root)))
        .or(() -> missingLibrary(root, app))
        .or(() -> fullStorage(chain))
        .or(() -> faultOfRuntime(root, classes))
        .ifPresent(crash::setLimit);
    return withBlame(crash);
  }

  /** The calling thread's stack, as the body for {@link Violations#report}. */
  static Crash describeCall(String title, String message, LimitKind withoutApp) {
    Throwable call = new Throwable(message);
    Crash.Builder body = describe(Thread.currentThread(), call);
    body.setChain(0, body.getChain(0).toBuilder().setClassName(title));
    if (Arrays.stream(call.getStackTrace()).noneMatch(CrashReports::isApp)) {
      body.setLimit(withoutApp.text());
    }
    return withBlame(body);
  }

  /** Adds what the engine needs to tell whose fault it is. */
  private static Crash withBlame(Crash.Builder crash) {
    if (crash.getLimit().isEmpty()) {
      Gaps.all().forEach(met -> crash.addGaps(describe(met)));
    }
    return crash.setStamp(Probes.stamp()).build();
  }

  /** Whether it may have left the JVM unfit for another process. */
  static boolean harmsJvm(Throwable uncaught) {
    return ResourceExhaustion.harmsJvm(chainOf(uncaught).getLast());
  }

  private static List<Throwable> chainOf(Throwable uncaught) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable t = uncaught; t != null && chain.size() < MAX_CAUSES; t = t.getCause()) {
      chain.add(t);
    }
    return chain;
  }

  private static List<StackTraceElement> framesAboveApp(Throwable thrown) {
    return Arrays.stream(thrown.getStackTrace()).takeWhile(frame -> !isApp(frame)).toList();
  }

  private static Optional<String> missingLibrary(Throwable root, InstalledApp app) {
    return LinkageErrors.missingClass(root)
        .flatMap(
            name ->
                app.requiredLibraries().stream()
                    .filter(it -> name.startsWith(it + "."))
                    .findFirst())
        .map(library -> LimitKind.SHARED_LIBRARY.text(library + ", which this phone lacks"));
  }

  /** A phone has a hundred times the room. An app may pass the error on without its cause. */
  private static Optional<String> fullStorage(List<Throwable> chain) {
    return chain.stream().anyMatch(thrown -> NO_SPACE.matcher(shorten(thrown.getMessage())).find())
        ? Optional.of(LimitKind.FULL_STORAGE.text())
        : Optional.empty();
  }

  private static Optional<String> faultOfRuntime(Throwable root, ClassLoader classes) {
    String name = root.getClass().getSimpleName();
    if (root instanceof InternalError
        || root instanceof OutOfMemoryError full && ResourceExhaustion.isRuntimes(full)) {
      return Optional.of(LimitKind.RUNTIME_ERROR.text(name));
    }
    if (root instanceof StackOverflowError overflow) {
      return ResourceExhaustion.recursionOfRuntime(overflow).map(frame -> blame(root, frame));
    }
    if (root instanceof UnsatisfiedLinkError) {
      return Optional.of(LimitKind.APP_NATIVE_CODE.text());
    }
    StackTraceElement[] frames = root.getStackTrace();
    if (root instanceof UnsupportedOperationException
        && frames.length > 0
        && frames[0].isNativeMethod()) {
      return Optional.of(LimitKind.FRAMEWORK_NATIVE_CODE.text(frames[0].getClassName()));
    }
    if (LinkageErrors.mayBeOurs(root, classes)) {
      return Optional.of(LimitKind.LINKING.text(name + ": " + shorten(root.getMessage())));
    }
    return Arrays.stream(frames)
        .filter(frame -> isApp(frame) || !JDK.matcher(frame.getClassName()).matches())
        // These stand for libcore, and throw what it throws.
        .filter(frame -> !frame.getClassName().startsWith("capuchin.jvm."))
        .findFirst()
        .filter(CrashReports::isRuntime)
        .or(() -> serviceThatPassedNull(root))
        .map(frame -> blame(root, frame));
  }

  private static String blame(Throwable root, StackTraceElement frame) {
    String name = root.getClass().getSimpleName();
    return LimitKind.RUNTIME_ERROR.text(
        name + " in " + frame.getClassName() + "." + frame.getMethodName());
  }

  /** The framework's code may fail on a null that one of our services gave it. */
  private static Optional<StackTraceElement> serviceThatPassedNull(Throwable root) {
    return Arrays.stream(root.getStackTrace())
        .takeWhile(frame -> root instanceof NullPointerException && !isApp(frame))
        .filter(CrashReports::isRuntime)
        .findFirst()
        .filter(frame -> frame.getClassName().startsWith("capuchin.system."))
        // What it copies is the app's, and would be parcelled on a phone too.
        .filter(frame -> !frame.getClassName().equals(Parcels.class.getName()));
  }

  private static Crash.Thrown describe(Throwable thrown) {
    return Crash.Thrown.newBuilder()
        .setClassName(thrown.getClass().getName())
        .setMessage(shorten(thrown.getMessage()))
        .addAllFrames(framesOf(thrown, MAX_FRAMES))
        .build();
  }

  private static Gap describe(Gaps.Met met) {
    Gaps.Gap gap = met.gap();
    Gap.Builder out =
        Gap.newBuilder()
            .setWhat(gap.what())
            .setIsMissingPart(gap.isMissingPart())
            .addAllFrames(framesOf(met.place(), MAX_FRAMES_OF_GAP))
            .setThrown(gap.thrown() == null ? "" : gap.thrown().getName())
            .setNullClass(gap.nullType() == null ? "" : gap.nullType().getName());
    for (Gaps.Callback callback : gap.unheard()) {
      out.addUnheard(
          Gap.Callback.newBuilder()
              .setClassName(callback.type().getName())
              .setMethod(callback.method()));
    }
    return out.build();
  }

  private static List<Crash.Frame> framesOf(Throwable thrown, int most) {
    return Arrays.stream(thrown.getStackTrace())
        .filter(frame -> !isRuntime(frame) && !isTrampoline(frame))
        .limit(most)
        .map(CrashReports::describe)
        .toList();
  }

  private static Crash.Frame describe(StackTraceElement frame) {
    String method = MOVED_BODY.matcher(frame.getMethodName()).replaceFirst("$1");
    return Crash.Frame.newBuilder()
        .setClassName(frame.getClassName())
        .setMethod(
            switch (method) {
              case "__constructor__" -> "<init>";
              case "__staticInitializer__", "capuchin$clinit" -> "<clinit>";
              default -> method;
            })
        .setFile(frame.getFileName() == null ? "" : frame.getFileName())
        .setLine(Math.max(frame.getLineNumber(), 0))
        .setInApk(isApp(frame))
        .build();
  }

  static boolean isApp(StackTraceElement frame) {
    return AppClasses.LOADER_NAME.equals(frame.getClassLoaderName());
  }

  static boolean isRuntime(StackTraceElement frame) {
    return !isApp(frame) && RUNTIME.matcher(frame.getClassName()).matches();
  }

  /** The linker's methods have no lines. */
  private static boolean isTrampoline(StackTraceElement frame) {
    return !isApp(frame)
        && (frame.getLineNumber() == -1
            || frame.getClassName().startsWith("jdk.internal.reflect."));
  }

  private static String shorten(String message) {
    return message == null ? "" : message.substring(0, Math.min(message.length(), MAX_MESSAGE));
  }
}
