package capuchin.jvm.libcore;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Statics;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Class loading and reflection as ART does them. The framework is on the system class path. */
public final class Classes {
  /** Dex order. HotSpot's depends on where names happen to lie in memory. */
  private static final Comparator<Executable> DEX_ORDER =
      Comparator.comparing(Classes::isVirtual)
          .thenComparing(Executable::getName)
          .thenComparing(Classes::descriptor);

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private Classes() {}

  /** On Android the library's classes have a loader too, and it finds the framework. */
  public static ClassLoader getClassLoader(Class<?> type) {
    return type.isPrimitive() ? null : orBootLoader(type.getClassLoader());
  }

  public static Class<?> forName(String name, boolean initialise, ClassLoader loader)
      throws ClassNotFoundException {
    Class<?> type = Class.forName(name, initialise, orBootLoader(loader));
    if (initialise) {
      Statics.ensure(type);
    }
    return type;
  }

  public static Class<?> forName(String name) throws ClassNotFoundException {
    return forName(name, true, STACK.getCallerClass().getClassLoader());
  }

  /** The JDK would stop at the framework's loader, which on Android is the boot loader. */
  public static ClassLoader nearestAppLoader() {
    ClassLoader framework = ClassLoader.getSystemClassLoader();
    return STACK.walk(
        frames ->
            frames
                .map(frame -> frame.getDeclaringClass().getClassLoader())
                .filter(
                    loader ->
                        loader != null && loader != framework && loader != framework.getParent())
                .findFirst()
                .orElse(framework));
  }

  public static Method[] getDeclaredMethods(Class<?> type) {
    List<Method> declared = new ArrayList<>();
    for (Method method : type.getDeclaredMethods()) {
      // The translator's are none of the app's business.
      if (!method.getName().startsWith("capuchin$")) {
        declared.add(method);
      }
    }
    return inDexOrder(declared.toArray(new Method[0]));
  }

  /** A class's own methods come before those that it inherits. */
  public static Method[] getMethods(Class<?> type) {
    Method[] methods = inDexOrder(type.getMethods());
    Arrays.sort(methods, Comparator.comparingInt(method -> distance(type, method)));
    return methods;
  }

  public static Constructor<?>[] getDeclaredConstructors(Class<?> type) {
    return inDexOrder(type.getDeclaredConstructors());
  }

  public static Constructor<?>[] getConstructors(Class<?> type) {
    return inDexOrder(type.getConstructors());
  }

  /** ART lets anyone use a public method or field, even of a class that is not public. */
  public static boolean skipsAccessCheck(
      AccessibleObject member, Class<?> caller, Class<?> owner, Class<?> target, int modifiers) {
    return Modifier.isPublic(modifiers)
        && !(member instanceof Constructor)
        && AppProcess.isAppThread();
  }

  static Class<?> ofFramework(String name) throws ClassNotFoundException {
    return Class.forName(name, true, ClassLoader.getSystemClassLoader());
  }

  public static boolean isApps(Class<?> type) {
    ClassLoader loader = type == null ? null : type.getClassLoader();
    return loader != null
        && loader != ClassLoader.getPlatformClassLoader()
        && loader != ClassLoader.getSystemClassLoader();
  }

  private static ClassLoader orBootLoader(ClassLoader loader) {
    return loader != null ? loader : ClassLoader.getSystemClassLoader();
  }

  private static <T extends Executable> T[] inDexOrder(T[] members) {
    Arrays.sort(members, DEX_ORDER);
    return members;
  }

  private static boolean isVirtual(Executable member) {
    return member instanceof Method
        && (member.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0;
  }

  private static String descriptor(Executable member) {
    StringBuilder text = new StringBuilder();
    if (member instanceof Method method) {
      text.append(method.getReturnType().descriptorString());
    }
    for (Class<?> parameter : member.getParameterTypes()) {
      text.append(parameter.descriptorString());
    }
    return text.toString();
  }

  private static int distance(Class<?> type, Method method) {
    int steps = 0;
    for (Class<?> owner = type;
        owner != null && owner != method.getDeclaringClass();
        owner = owner.getSuperclass()) {
      steps++;
    }
    return steps;
  }
}
