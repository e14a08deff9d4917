package capuchin.hidden;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reaches members that Android does not export. A target that is a {@code Class} stands for its
 * static members. A missing member is a fault of ours, and is thrown as a {@link LinkageError}.
 */
public final class Reflect {
  private static final ClassCache<Map<String, Object>> MEMBERS =
      new ClassCache<>(type -> new ConcurrentHashMap<>());

  private Reflect() {}

  public static Class<?> type(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new LinkageError("no class " + name, e);
    }
  }

  @SuppressWarnings("unchecked")
  public static <T> T get(Object target, String name) {
    try {
      return (T) field(classOf(target), name).get(target);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read " + name, e);
    }
  }

  public static void set(Object target, String name, Object value) {
    try {
      field(classOf(target), name).set(target, value);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot write " + name, e);
    }
  }

  /** Calls the method of that name and number of arguments; what it throws comes through as is. */
  @SuppressWarnings("unchecked")
  public static <T> T call(Object target, String name, Object... arguments) {
    try {
      return (T) method(classOf(target), name, arguments.length).invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw Reflect.<RuntimeException>unchecked(e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot call " + name, e);
    }
  }

  /** Calls the constructor that takes these arguments, none of which may be null. */
  public static <T> T construct(Class<T> type, Object... arguments) {
    try {
      for (Constructor<?> constructor : type.getDeclaredConstructors()) {
        if (takes(constructor.getParameterTypes(), arguments)) {
          constructor.setAccessible(true);
          return type.cast(constructor.newInstance(arguments));
        }
      }
    } catch (InvocationTargetException e) {
      throw Reflect.<RuntimeException>unchecked(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make a " + type.getName(), e);
    }
    throw new NoSuchMethodError(type.getName() + " has no such constructor");
  }

  /** Whether {@link #call} would find a method. A phone's maker may have changed any. */
  public static boolean has(Object target, String name, int count) {
    try {
      method(classOf(target), name, count);
      return true;
    } catch (NoSuchMethodError missing) {
      return false;
    }
  }

  /** Throws {@code thrown}, checked or not. */
  @SuppressWarnings("unchecked")
  public static <T extends Throwable> T unchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }

  private static boolean takes(Class<?>[] parameters, Object[] arguments) {
    boolean fits = parameters.length == arguments.length;
    for (int i = 0; fits && i < arguments.length; i++) {
      fits = parameters[i].isPrimitive() || parameters[i].isInstance(arguments[i]);
    }
    return fits;
  }

  private static Class<?> classOf(Object target) {
    return target instanceof Class ? (Class<?>) target : target.getClass();
  }

  private static Field field(Class<?> owner, String name) {
    return (Field) MEMBERS.get(owner).computeIfAbsent(name, key -> findField(owner, name));
  }

  private static Method method(Class<?> owner, String name, int count) {
    return (Method)
        MEMBERS
            .get(owner)
            .computeIfAbsent(name + "/" + count, key -> findMethod(owner, name, count));
  }

  private static Field findField(Class<?> owner, String name) {
    for (Class<?> type = frameworkPart(owner); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field;
        }
      }
    }
    throw new LinkageError(owner.getName() + " has no field " + name);
  }

  private static Method findMethod(Class<?> owner, String name, int count) {
    for (Class<?> type = frameworkPart(owner); type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name) && method.getParameterCount() == count) {
          method.setAccessible(true);
          return method;
        }
      }
    }
    throw new NoSuchMethodError(owner.getName() + " has no method " + name + " of " + count);
  }

  /** Skips the app's subclasses: their members may share a name, or name a missing class. */
  private static Class<?> frameworkPart(Class<?> type) {
    Class<?> part = type;
    while (ClassOrigin.isApp(part)) {
      part = part.getSuperclass();
    }
    return part;
  }
}
