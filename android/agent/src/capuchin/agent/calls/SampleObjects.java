package capuchin.agent.calls;

import android.graphics.Bitmap;
import android.net.Uri;
import android.os.Bundle;
import android.os.Parcel;
import capuchin.hidden.ClassOrigin;
import capuchin.hidden.Members;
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
import java.util.function.Function;

/** Makes up objects. That runs the app's code, so it needs an app's thread. */
public final class SampleObjects {
  private static final int MAX_DEPTH = 3;
  private static final int BITMAP_SIZE = 8;
  private static final List<Class<?>> PRIMITIVES =
      Arrays.asList(
          int.class,
          long.class,
          boolean.class,
          double.class,
          float.class,
          short.class,
          byte.class,
          char.class);
  private static final List<Object> ONES =
      Arrays.asList(1, 1L, false, 1.0, 1f, (short) 1, (byte) 1, 'a');

  private final Function<Class<?>, Object> ready;

  /** {@code ready} gives an object that need not be made, or null. */
  public SampleObjects(Function<Class<?>, Object> ready) {
    this.ready = ready;
  }

  /** A new one. Null if no way of making one works. */
  public Object of(Class<?> type) {
    return of(type, 0);
  }

  private Object of(Class<?> type, int depth) {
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
            Arrays.asList(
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
    Object found = depth > 0 ? ready.apply(type) : null;
    if (found != null) {
      return found;
    }
    if (type == Bitmap.class) {
      return Bitmap.createBitmap(BITMAP_SIZE, BITMAP_SIZE, Bitmap.Config.ARGB_8888);
    }
    return depth < MAX_DEPTH && !Modifier.isAbstract(type.getModifiers())
        ? constructed(type, depth)
        : null;
  }

  private Object constructed(Class<?> type, int depth) {
    Constructor<?>[] constructors = type.getDeclaredConstructors();
    Arrays.sort(
        constructors,
        Comparator.comparingLong(SampleObjects::objectsTakenBy)
            .thenComparingInt(Constructor::getParameterCount)
            .thenComparing(Constructor::toString));
    for (Constructor<?> constructor : constructors) {
      if (mayTakePointer(constructor)
          || ClassOrigin.isAddedByRuntime(constructor)
          || !Members.open(constructor)) {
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

  private static long objectsTakenBy(Constructor<?> constructor) {
    return Arrays.stream(constructor.getParameterTypes())
        .filter(each -> !each.isPrimitive())
        .count();
  }

  /** A number that was made up would end the process as soon as native code used it. */
  private static boolean mayTakePointer(Constructor<?> constructor) {
    return !ClassOrigin.isApp(constructor.getDeclaringClass())
        && Arrays.asList(constructor.getParameterTypes()).contains(long.class);
  }

  private Object withFieldsFilled(Object object, int depth) throws IllegalAccessException {
    Class<?> own = object.getClass();
    for (Class<?> type = own; ClassOrigin.isApp(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        boolean isPlain =
            (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL | Modifier.TRANSIENT)) == 0;
        if (isPlain && field.getType() != own && Members.open(field) && field.get(object) == null) {
          field.set(object, of(field.getType(), depth + 1));
        }
      }
    }
    return object;
  }
}
