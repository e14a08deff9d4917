package capuchin.jvm.libcore;

import capuchin.jvm.hotspot.MadeMembers;
import java.io.FileDescriptor;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.Socket;
import java.util.Arrays;
import java.util.Set;

/**
 * What an app finds when it asks for a class or member by name: those of Android's library, hidden
 * ones too, and not those that only the JDK has. Libraries tell by them where they run.
 */
public final class AppReflection {
  /** Beside those that name a class that Android lacks. */
  private static final Set<String> ABSENT_METHODS =
      Set.of(
          "java.lang.Thread.isVirtual",
          "java.lang.Thread.startVirtualThread",
          "java.lang.reflect.AccessibleObject.canAccess",
          "java.lang.reflect.AccessibleObject.trySetAccessible",
          "java.util.concurrent.Executors.newVirtualThreadPerTaskExecutor",
          "sun.misc.Unsafe.invokeCleaner");

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private AppReflection() {}

  public static Class<?> forName(String name) throws ClassNotFoundException {
    return forName(name, true, STACK.getCallerClass().getClassLoader());
  }

  public static Class<?> forName(String name, boolean initialise, ClassLoader loader)
      throws ClassNotFoundException {
    return requireOnPhone(Classes.forName(name, initialise, loader));
  }

  public static Class<?> loadClass(ClassLoader loader, String name) throws ClassNotFoundException {
    return requireOnPhone(loader.loadClass(name));
  }

  public static Method getMethod(Class<?> type, String name, Class<?>[] parameters)
      throws NoSuchMethodException {
    try {
      return requireOnPhone(type.getMethod(name, parameters));
    } catch (NoSuchMethodException missing) {
      return hiddenMethod(type, name, parameters, missing);
    }
  }

  public static Method getDeclaredMethod(Class<?> type, String name, Class<?>[] parameters)
      throws NoSuchMethodException {
    try {
      return requireOnPhone(type.getDeclaredMethod(name, parameters));
    } catch (NoSuchMethodException missing) {
      return hiddenMethod(type, name, parameters, missing);
    }
  }

  /** Retrofit and others call default methods through a constructor that Java 8 had. */
  public static Constructor<?> getDeclaredConstructor(Class<?> type, Class<?>[] parameters)
      throws NoSuchMethodException {
    if (type == Lookup.class
        && Arrays.equals(parameters, new Class<?>[] {Class.class, int.class})) {
      return MadeMembers.constructor(
          type, parameters, arguments -> MadeMembers.trustedLookup((Class<?>) arguments[0]));
    }
    return type.getDeclaredConstructor(parameters);
  }

  public static Field getDeclaredField(Class<?> type, String name) throws NoSuchFieldException {
    if (type == sun.misc.Unsafe.class && name.equals("THE_ONE")) {
      return type.getDeclaredField("theUnsafe");
    }
    if (type == Field.class && name.equals("accessFlags")) {
      return MadeMembers.unfilteredField(type, "modifiers");
    }
    return type.getDeclaredField(name);
  }

  private static Method hiddenMethod(
      Class<?> type, String name, Class<?>[] parameters, NoSuchMethodException missing)
      throws NoSuchMethodException {
    if (parameters != null && parameters.length > 0) {
      throw missing;
    }
    if (type == sun.misc.Unsafe.class && name.equals("getUnsafe")) {
      return MadeMembers.getter(type, name, type, Modifier.STATIC, none -> ArtHeap.theUnsafe());
    }
    if (type == FileDescriptor.class && name.equals("getInt$")) {
      return MadeMembers.getter(
          type, name, int.class, 0, file -> HiddenMembers.getInt((FileDescriptor) file));
    }
    if (Socket.class.isAssignableFrom(type) && name.equals("getFileDescriptor$")) {
      return MadeMembers.getter(
          Socket.class,
          name,
          FileDescriptor.class,
          0,
          socket -> HiddenMembers.getFileDescriptor((Socket) socket));
    }
    throw missing;
  }

  private static Class<?> requireOnPhone(Class<?> type) throws ClassNotFoundException {
    if (type != null && !isOnPhone(type)) {
      throw new ClassNotFoundException(type.getName());
    }
    return type;
  }

  private static Method requireOnPhone(Method method) throws NoSuchMethodException {
    Class<?> owner = method.getDeclaringClass();
    if (owner.getClassLoader() != null) {
      return method;
    }
    String name = owner.getName() + "." + method.getName();
    boolean present = !ABSENT_METHODS.contains(name) && isOnPhone(method.getReturnType());
    for (Class<?> parameter : method.getParameterTypes()) {
      present &= isOnPhone(parameter);
    }
    if (!present) {
      throw new NoSuchMethodException(name + " " + Arrays.toString(method.getParameterTypes()));
    }
    return method;
  }

  /** Apps also look up the names that they have found in objects and in stack traces. */
  private static boolean isOnPhone(Class<?> type) {
    if (type.isArray()) {
      return isOnPhone(type.getComponentType());
    }
    String name = type.getName();
    return type.isPrimitive()
        || Classes.isApps(type)
        || BootClassPath.admits(name)
        || name.startsWith("capuchin.")
        || name.startsWith("jdk.internal.reflect.")
        || name.startsWith("jdk.proxy");
  }
}
