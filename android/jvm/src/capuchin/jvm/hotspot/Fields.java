package capuchin.jvm.hotspot;

import java.lang.reflect.Field;
import jdk.internal.misc.Unsafe;

/** Reaches private fields of the JDK. A missing field means that this is not the pinned JDK. */
public final class Fields {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private Fields() {}

  /** The named field, accessible, of a class of the JDK. */
  public static Field of(String className, String name) {
    try {
      Field field = Class.forName(className, true, null).getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK has no field " + className + "." + name, e);
    }
  }

  /** Reads a field of a reference type, which {@code owner} declares. */
  public static Object get(Object object, Class<?> owner, String name) {
    return UNSAFE.getReference(owner.cast(object), UNSAFE.objectFieldOffset(owner, name));
  }

  public static void set(Object object, Class<?> owner, String name, Object value) {
    UNSAFE.putReference(owner.cast(object), UNSAFE.objectFieldOffset(owner, name), value);
  }

  public static void setInt(Object object, Class<?> owner, String name, int value) {
    UNSAFE.putIntVolatile(owner.cast(object), UNSAFE.objectFieldOffset(owner, name), value);
  }

  /** Reads a static field of a reference type. */
  public static Object getStatic(Field field) {
    return UNSAFE.getReferenceVolatile(
        UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field));
  }

  public static <T> T getStatic(String className, String name, Class<T> type) {
    return type.cast(getStatic(of(className, name)));
  }

  public static void setStatic(Field field, Object value) {
    UNSAFE.putReferenceVolatile(
        UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field), value);
  }

  public static void setStaticInt(Field field, int value) {
    UNSAFE.putIntVolatile(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field), value);
  }
}
