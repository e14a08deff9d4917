package capuchin.jvm.libcore;

import capuchin.jvm.Limits;
import capuchin.jvm.Waits;
import java.io.File;
import java.io.IOException;
import java.util.Set;

/** Keeps the app from running the host's libraries and programs, and records that as a limit. */
public final class NativeCode {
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

  /** Libraries of AndroidX whose methods the runtime has in Java. */
  private static final Set<String> PROVIDED_LIBRARIES =
      Set.of(
          "androidx.graphics.path",
          "datastore_shared_counter",
          "image_processing_util_jni",
          "surface_util_jni");

  /** Starting a program takes time, so that a loop that retries at once does not spin. */
  private static final long START_MILLIS = 20;

  private NativeCode() {}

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
    String name = new File(program).getName();
    IOException error =
        new IOException(
            "Cannot run program \"" + program + "\": error=2, No such file or directory");
    // A phone that is not rooted has no su either.
    throw name.equals("su") ? error : Limits.mark(error, "program " + name);
  }

  private static UnsatisfiedLinkError missingLibrary(String file) {
    return Limits.mark(
        new UnsatisfiedLinkError("dlopen failed: library \"" + file + "\" not found"),
        "native library " + file);
  }
}
