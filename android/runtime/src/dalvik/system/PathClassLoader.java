package dalvik.system;

import java.nio.file.Path;

/** Stands for Android's class, so that the loader of the app's classes can be one. */
public class PathClassLoader extends BaseDexClassLoader {
  static {
    registerAsParallelCapable();
  }

  public PathClassLoader(String dexPath, ClassLoader parent) {
    this(dexPath, null, parent);
  }

  public PathClassLoader(String dexPath, String libraries, ClassLoader parent) {
    super(dexPath, null, libraries, parent);
  }

  public PathClassLoader(
      String dexPath, String libraries, ClassLoader parent, ClassLoader[] before) {
    this(dexPath, libraries, parent);
  }

  public PathClassLoader(
      String dexPath,
      String libraries,
      ClassLoader parent,
      ClassLoader[] before,
      ClassLoader[] after) {
    this(dexPath, libraries, parent);
  }

  /** For the loader of the installed APK, which finds its classes itself. */
  protected PathClassLoader(Path apk, String name) {
    super(name, apk.toString());
  }
}
