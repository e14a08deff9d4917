package capuchin.runtime.natives;

import capuchin.jvm.libcore.AppReflection;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/**
 * Stands for the native half of RestrictionBypass, which reflects from a native thread to reach
 * hidden APIs. No API is hidden here, so plain reflection does.
 */
public final class PlainReflection {
  private PlainReflection() {}

  public static Method getDeclaredMethod(Object type, String name, Class<?>[] parameters) {
    try {
      return AppReflection.getDeclaredMethod((Class<?>) type, name, parameters);
    } catch (NoSuchMethodException missing) {
      return null;
    }
  }

  public static Method getMethod(Object type, String name, Class<?>[] parameters) {
    try {
      return AppReflection.getMethod((Class<?>) type, name, parameters);
    } catch (NoSuchMethodException missing) {
      return null;
    }
  }

  public static Field getDeclaredField(Object type, String name) {
    try {
      return AppReflection.getDeclaredField((Class<?>) type, name);
    } catch (NoSuchFieldException missing) {
      return null;
    }
  }
}
