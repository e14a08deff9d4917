package capuchin.runtime.natives;

import capuchin.jvm.libcore.AppReflection;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** RestrictionBypass reflects from a native thread, for which no API is hidden. Here none is. */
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
