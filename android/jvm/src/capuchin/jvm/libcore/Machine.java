package capuchin.jvm.libcore;

import capuchin.jvm.AppHeap;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** {@code Runtime} and {@code System} on a phone that is the same on every host. */
public final class Machine {
  static final int CORES = 4;
  private static final long MEBIBYTE = 1 << 20;

  private static final Map<String, String> ENVIRONMENT =
      Collections.unmodifiableMap(
          new TreeMap<>(
              Map.of(
                  "ANDROID_DATA", "/data",
                  "ANDROID_ROOT", "/system",
                  "ANDROID_STORAGE", "/storage",
                  "EXTERNAL_STORAGE", "/sdcard",
                  "PATH", "/product/bin:/system/bin:/system/xbin:/vendor/bin")));

  private Machine() {}

  public static int availableProcessors(Runtime runtime) {
    return CORES;
  }

  public static long maxMemory(Runtime runtime) {
    return AppHeap.limit();
  }

  public static long totalMemory(Runtime runtime) {
    return 64 * MEBIBYTE;
  }

  public static long freeMemory(Runtime runtime) {
    return 32 * MEBIBYTE;
  }

  public static String getenv(String name) {
    return ENVIRONMENT.get(name);
  }

  public static Map<String, String> getenv() {
    return ENVIRONMENT;
  }

  /** A collection is only a hint, and a full one takes longer than many events. */
  public static void collectGarbage() {}

  public static void collectGarbage(Runtime runtime) {}

  /** Android kills a process without running its hooks; kept here, they would outlive it. */
  public static void addShutdownHook(Runtime runtime, Thread hook) {
    Objects.requireNonNull(hook);
  }

  public static boolean removeShutdownHook(Runtime runtime, Thread hook) {
    Objects.requireNonNull(hook);
    return true;
  }

  /** For methods of Thread that Android keeps only to refuse, and the JDK has removed. */
  public static void unsupported(Thread thread) {
    throw new UnsupportedOperationException();
  }

  public static void unsupported(Thread thread, Throwable error) {
    throw new UnsupportedOperationException();
  }

  public static int countStackFrames(Thread thread) {
    return thread.getStackTrace().length;
  }
}
