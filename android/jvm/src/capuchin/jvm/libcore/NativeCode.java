package capuchin.jvm.libcore;

import capuchin.jvm.Waits;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.io.File;
import java.io.IOException;
import java.util.Set;

/** Keeps the app from running the host's libraries and programs, and records that as a limit. */
public final class NativeCode {
  /** Starts what stands for the phone's own programs. */
  public interface Launcher {
    /** Null if the phone has no such program. */
    Process launch(ProcessBuilder builder) throws IOException;
  }

  /** A phone that is not rooted lacks these too. */
  private static final Set<String> ROOT_PROGRAMS =
      Set.of("apd", "busybox", "daemonsu", "ksud", "magisk", "su", "sudo");

  /** Libraries of Android itself that apps may load. They have no Java methods to link. */
  private static final Set<String> PLATFORM_LIBRARIES =
      Set.of(
          "android",
          "c",
          "dl",
          "EGL",
          "GLESv1_CM",
          "GLESv2",
          "GLESv3",
          "jnigraphics",
          "log",
          "m",
          "mediandk",
          "OpenSLES",
          "stdc++",
          "z");

  /** Libraries of AndroidX and RestrictionBypass whose methods the runtime has in Java. */
  private static final Set<String> PROVIDED_LIBRARIES =
      Set.of(
          "androidx.graphics.path",
          "datastore_shared_counter",
          "image_processing_util_jni",
          "nrb",
          "surface_util_jni");

  /** Starting a program takes time, so that a loop that retries at once does not spin. */
  private static final long START_MILLIS = 20;

  private static volatile Launcher launcher = builder -> null;

  private NativeCode() {}

  public static void setLauncher(Launcher programs) {
    launcher = programs;
  }

  public static boolean needsRoot(String program) {
    return ROOT_PROGRAMS.contains(new File(program).getName());
  }

  /** Returns true if there is nothing to load, as for the framework, whose natives are linked. */
  public static boolean loadLibrary(Runtime runtime, Class<?> caller, String name) {
    if (!Classes.isApps(caller)) {
      return caller != null && caller.getClassLoader() == ClassLoader.getSystemClassLoader();
    }
    if (PLATFORM_LIBRARIES.contains(name) || PROVIDED_LIBRARIES.contains(name)) {
      return true;
    }
    throw missingLibrary("lib" + name + ".so");
  }

  public static void load(Runtime runtime, Class<?> caller, String path) {
    if (Classes.isApps(caller)) {
      throw missingLibrary(new File(path).getName());
    }
  }

  /** Stands in for {@code ProcessBuilder.start}, and so for {@code Runtime.exec}. */
  public static Process start(ProcessBuilder builder, ProcessBuilder.Redirect[] redirects)
      throws IOException {
    Waits.pause(START_MILLIS);
    String program = builder.command().get(0);
    Process started = launcher.launch(builder);
    if (started != null) {
      return started;
    }
    IOException error =
        new IOException(
            "Cannot run program \"" + program + "\": error=2, No such file or directory");
    throw needsRoot(program)
        ? error
        : Limits.mark(error, LimitKind.PROGRAM, new File(program).getName());
  }

  private static UnsatisfiedLinkError missingLibrary(String file) {
    return Limits.mark(
        new UnsatisfiedLinkError("dlopen failed: library \"" + file + "\" not found"),
        LimitKind.NATIVE_LIBRARY,
        file);
  }
}
