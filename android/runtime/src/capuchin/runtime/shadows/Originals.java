package capuchin.runtime.shadows;

import capuchin.hidden.Reflect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Lets a shadow call the code that it replaces. */
public final class Originals {
  private Originals() {}

  /** For a static method, {@code target} is its class. */
  public static <T> T call(Class<?> owner, Object target, String method, Object... arguments) {
    return Reflect.call(target, nameOf(owner, method), arguments);
  }

  /** For a static method that is called often. */
  public static MethodHandle handle(Class<?> owner, String method, MethodType type) {
    try {
      return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
          .findStatic(owner, nameOf(owner, method), type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(owner + " has no original " + method, e);
    }
  }

  private static String nameOf(Class<?> owner, String method) {
    return "$$robo$$" + owner.getName().replace('.', '_').replace('$', '_') + "$" + method;
  }
}
