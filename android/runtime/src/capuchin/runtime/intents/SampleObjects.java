package capuchin.runtime.intents;

import android.net.Uri;
import android.os.Bundle;
import android.os.Parcel;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.UUID;

/** Makes up objects of the app's classes. That runs the app's code, so it needs an app's thread. */
final class SampleObjects {
  private static final int MAX_DEPTH = 3;
  private static final List<Class<?>> PRIMITIVES =
      List.of(
          int.class,
          long.class,
          boolean.class,
          double.class,
          float.class,
          short.class,
          byte.class,
          char.class);
  private static final List<Object> ONES = List.of(1, 1L, false, 1.0, 1f, (short) 1, (byte) 1, 'a');

  private SampleObjects() {}

  /** Null if no way of making one works. */
  static Object of(Class<?> type) {
    return of(type, 0);
  }

  private static Object of(Class<?> type, int depth) {
    if (type.isPrimitive()) {
      return ONES.get(PRIMITIVES.indexOf(type));
    }
    if (type.isArray()) {
      return Array.newInstance(type.getComponentType(), 0);
    }
    if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants()).findFirst().orElse(null);
    }
    List<Object> common =
        new ArrayList<>(
            List.of(
                "1",
                new ArrayList<>(),
                new HashSet<>(),
                new HashMap<>(),
                new Bundle(),
                Uri.EMPTY,
                new Date(0),
                new UUID(0, 1)));
    common.addAll(ONES);
    for (Object sample : common) {
      if (type.isInstance(sample)) {
        return sample;
      }
    }
    return depth < MAX_DEPTH && !Modifier.isAbstract(type.getModifiers())
        ? constructed(type, depth)
        : null;
  }

  private static Object constructed(Class<?> type, int depth) {
    Constructor<?>[] constructors = type.getDeclaredConstructors();
    Arrays.sort(
        constructors,
        Comparator.<Constructor<?>>comparingInt(Constructor::getParameterCount)
            .thenComparing(Constructor::toString));
    for (Constructor<?> constructor : constructors) {
      if (!constructor.trySetAccessible()) {
        continue;
      }
      Object[] arguments =
          Arrays.stream(constructor.getParameterTypes())
              .map(each -> each == Parcel.class ? Parcel.obtain() : of(each, depth + 1))
              .toArray();
      try {
        return withFieldsFilled(constructor.newInstance(arguments), depth);
      } catch (ReflectiveOperationException refused) {
        // The arguments were made up, so this is no bug of the app's. Another constructor may do.
      }
    }
    return null;
  }

  private static Object withFieldsFilled(Object object, int depth) throws IllegalAccessException {
    Class<?> own = object.getClass();
    for (Class<?> type = own;
        type != Object.class && type.getClassLoader() == own.getClassLoader();
        type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        boolean isPlain =
            (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL | Modifier.TRANSIENT)) == 0;
        if (isPlain
            && field.getType() != own
            && field.trySetAccessible()
            && field.get(object) == null) {
          field.set(object, of(field.getType(), depth + 1));
        }
      }
    }
    return object;
  }
}
