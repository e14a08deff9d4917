package capuchin.runtime.shadows;

import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import dalvik.system.DexFile;
import java.io.IOException;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Lets an app list the classes of its own APK, as object mappers and routers do. */
public final class DexShadows {
  private DexShadows() {}

  /** What the loader of the app's classes knows about them. */
  public interface Contents {
    boolean isAt(String path);

    String[] classNames();
  }

  @Implements(className = "dalvik.system.DexFile")
  @SuppressWarnings("deprecation")
  public static final class ShadowDexFile {
    private static final String ELEMENTS = "[Ldalvik.system.DexPathList$Element;";

    @Implementation
    public static Object openDexFileNative(
        String path,
        String optimized,
        int flags,
        ClassLoader loader,
        @ClassName(ELEMENTS) Object elements)
        throws IOException {
      if (ProcessShadows.appClasses() instanceof Contents apk && apk.isAt(path)) {
        return apk;
      }
      throw Limits.mark(
          new IOException("Failed to open dex files from " + path), LimitKind.LOADED_DEX);
    }

    @Implementation
    public static String[] getClassNameList(Object cookie) {
      return ((Contents) cookie).classNames();
    }

    @Implementation
    public static Class<?> defineClassNative(
        String name, ClassLoader loader, Object cookie, DexFile file)
        throws ClassNotFoundException {
      return ((ClassLoader) cookie).loadClass(name.replace('/', '.'));
    }

    @Implementation
    public static boolean closeDexFile(Object cookie) {
      return true;
    }
  }
}
