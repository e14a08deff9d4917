package capuchin.runtime.shadows;

import android.icu.util.ULocale;
import android.os.Build;
import capuchin.hidden.Reflect;
import capuchin.runtime.libcore.Cleaner;
import dalvik.system.VMDebug;
import dalvik.system.VMRuntime;
import dalvik.system.VMStack;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import libcore.icu.ICU;
import libcore.util.NativeAllocationRegistry;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Stands for the services that ART itself gives to the framework. */
public final class RuntimeShadows {
  private RuntimeShadows() {}

  @Implements(VMRuntime.class)
  public static final class ShadowVmRuntime {
    @Implementation
    public static Object newUnpaddedArray(Class<?> type, int length) {
      return Array.newInstance(type, length);
    }

    @Implementation
    public static Object newNonMovableArray(Class<?> type, int length) {
      return Array.newInstance(type, length);
    }

    @Implementation
    public static long addressOf(Object array) {
      return PinnedArrays.pin(array);
    }

    @Implementation
    public static void notifyNativeAllocation() {}

    @Implementation
    public static boolean is64Bit() {
      return true;
    }

    @Implementation
    public static String getCurrentInstructionSet() {
      return "arm64";
    }

    @Implementation
    public static int getSdkVersionNative(int fallback) {
      return Build.VERSION.SDK_INT;
    }
  }

  @Implements(value = NativeAllocationRegistry.class, callNativeMethodsByDefault = true)
  public static final class ShadowNativeAllocationRegistry {
    @RealObject private NativeAllocationRegistry registry;

    /** Objects whose native side does not exist here have nothing to free. */
    @Implementation
    public Runnable registerNativeAllocation(Object owner, long pointer) {
      long free = Reflect.<Long>get(registry, "freeFunction");
      if (pointer == 0 || free == 0) {
        return () -> {};
      }
      return Cleaner.create(owner, () -> NativeAllocationRegistry.applyFreeFunction(free, pointer))
          ::clean;
    }
  }

  /** The garbage collector's statistics, which stay at zero. */
  @Implements(VMDebug.class)
  public static final class ShadowVmDebug {
    @Implementation
    public static String getRuntimeStatInternal(int id) {
      return "0";
    }

    @Implementation
    public static String[] getRuntimeStatsInternal() {
      String[] all = new String[Reflect.<Map<?, ?>>get(VMDebug.class, "runtimeStatsMap").size()];
      Arrays.fill(all, "0");
      return all;
    }
  }

  @Implements(VMStack.class)
  public static final class ShadowVmStack {
    @Implementation
    public static StackTraceElement[] getThreadStackTrace(Thread thread) {
      return thread.getStackTrace();
    }
  }

  @Implements(ICU.class)
  public static final class ShadowIcu {
    @Implementation
    public static String[] getAvailableLocalesNative() {
      return Arrays.stream(ULocale.getAvailableLocales())
          .map(ULocale::getName)
          .toArray(String[]::new);
    }

    @Implementation
    public static String getScript(String locale) {
      return ULocale.getScript(locale);
    }

    @Implementation
    public static String getDefaultLocale() {
      return Locale.getDefault().toString();
    }
  }
}
