package capuchin.runtime;

import capuchin.jvm.AppHeap;
import capuchin.jvm.ProcessKilled;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells who has used up the stack or the memory. The frame that met the end says little of that.
 */
final class ResourceExhaustion {
  private static final String FULL_HEAP = "Java heap space";

  /** What the JVM says of the memory that is outside its heap. */
  private static final Pattern NOT_HEAP =
      Pattern.compile("Metaspace|class space|CodeCache|native thread|C heap|Map failed|Unable to");

  private ResourceExhaustion() {}

  /** A frame of the runtime's among those that recur, unless one of the app's is there too. */
  static Optional<StackTraceElement> recursionOfRuntime(StackOverflowError overflow) {
    List<StackTraceElement> frames = Arrays.asList(overflow.getStackTrace());
    Map<StackTraceElement, Long> counts =
        frames.stream().collect(Collectors.groupingBy(frame -> frame, Collectors.counting()));
    // A few levels of some other recursion may lie on top of the endless one.
    List<StackTraceElement> cycle =
        frames.stream().skip(frames.size() / 2).filter(frame -> counts.get(frame) > 1).toList();
    return cycle.stream().anyMatch(CrashReports::isApp)
        ? Optional.empty()
        : cycle.stream().filter(CrashReports::isRuntime).findFirst();
  }

  static boolean isRuntimes(OutOfMemoryError error) {
    StackTraceElement[] frames = error.getStackTrace();
    String message = String.valueOf(error.getMessage());
    if (frames.length == 0) {
      return true;
    }
    if (message.startsWith(FULL_HEAP)) {
      return !AppHeap.hasRoomForApp();
    }
    // Pixels and other native memory are bounded by the worker's size, and not by the app's limit.
    boolean isAndroidsNative =
        frames[0].isNativeMethod() && !"java.base".equals(frames[0].getModuleName());
    return isAndroidsNative || NOT_HEAP.matcher(message).find();
  }

  /**
   * A class whose initialiser has failed, or was cut short by the end of a process, stays unusable,
   * and the JVM gives a stack to only the first few errors for a full heap.
   */
  static boolean harmsJvm(Throwable root) {
    if (root instanceof ExceptionInInitializerError) {
      return String.valueOf(root.getMessage()).contains(ProcessKilled.class.getName());
    }
    return root instanceof VirtualMachineError
        && (String.valueOf(root.getMessage()).startsWith(FULL_HEAP)
            || Arrays.stream(root.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
  }
}
