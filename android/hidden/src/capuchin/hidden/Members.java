package capuchin.hidden;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.util.Arrays;

/**
 * Finds members of the app's classes, on a JVM and on a phone. On a JVM, reflection loads each
 * class that any other method names, and apps do name classes that they lack. A lookup does not.
 */
public final class Members {
  private static final boolean IS_A_PHONE =
      Arrays.stream(Class.class.getMethods()).noneMatch(each -> each.getName().equals("getModule"));

  private Members() {}

  /** Returns whether the member can now be used. */
  public static boolean open(AccessibleObject member) {
    try {
      member.setAccessible(true);
      return true;
    } catch (RuntimeException closed) {
      return false;
    }
  }

  public static MethodHandle virtual(Class<?> owner, String name, MethodType signature)
      throws ReflectiveOperationException {
    return IS_A_PHONE
        ? MethodHandles.lookup().unreflect(reflected(owner, name, signature))
        : lookupIn(owner).findVirtual(owner, name, signature);
  }

  /** The class in which the method that {@code owner} has is written. */
  static Class<?> declarer(Class<?> owner, String name, MethodType signature)
      throws ReflectiveOperationException {
    if (IS_A_PHONE) {
      return reflected(owner, name, signature).getDeclaringClass();
    }
    return lookupIn(owner).revealDirect(virtual(owner, name, signature)).getDeclaringClass();
  }

  private static MethodHandles.Lookup lookupIn(Class<?> owner) throws ReflectiveOperationException {
    return (MethodHandles.Lookup)
        MethodHandles.class
            .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
            .invoke(null, owner, MethodHandles.lookup());
  }

  private static Method reflected(Class<?> owner, String name, MethodType signature)
      throws NoSuchMethodException {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && signature.equals(
                MethodType.methodType(method.getReturnType(), method.getParameterTypes()))
            && open(method)) {
          return method;
        }
      }
    }
    return owner.getMethod(name, signature.parameterArray());
  }
}
