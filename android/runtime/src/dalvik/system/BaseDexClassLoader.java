package dalvik.system;

import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.io.File;
import java.nio.ByteBuffer;

/**
 * Stands for Android's class, which needs ART. Only the APK is translated, so a loader that the app
 * makes finds no more than its parent does.
 */
public class BaseDexClassLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final String dexPath;

  public BaseDexClassLoader(String dexPath, File optimized, String libraries, ClassLoader parent) {
    super(parent != null ? parent : getSystemClassLoader());
    this.dexPath = dexPath;
    if (hasDexFiles()) {
      Limits.record(LimitKind.LOADED_DEX);
    }
  }

  public BaseDexClassLoader(
      String dexPath,
      String libraries,
      ClassLoader parent,
      ClassLoader[] before,
      ClassLoader[] after) {
    this(dexPath, null, libraries, parent);
  }

  public BaseDexClassLoader(ByteBuffer[] dexFiles, String libraries, ClassLoader parent) {
    this("InMemoryDexFile", null, libraries, parent);
  }

  BaseDexClassLoader(String name, String apk) {
    super(name, getSystemClassLoader());
    dexPath = apk;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    var missing = new ClassNotFoundException("Didn't find class \"" + name + "\"");
    throw hasDexFiles() ? Limits.mark(missing, LimitKind.LOADED_DEX) : missing;
  }

  private boolean hasDexFiles() {
    return !"".equals(dexPath);
  }

  /** Null, as no native library can be loaded. */
  @Override
  public String findLibrary(String name) {
    return null;
  }

  @Override
  public String toString() {
    return (this instanceof PathClassLoader ? PathClassLoader.class : getClass()).getName()
        + "[DexPathList[[zip file \""
        + dexPath
        + "\"],nativeLibraryDirectories=[/system/lib64]]]";
  }
}
