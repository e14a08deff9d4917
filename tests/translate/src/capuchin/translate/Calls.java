package capuchin.translate;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.stream.Stream;

/** Calls static methods of translated classes. */
final class Calls {
  private Calls() {}

  /** The result, or "throws" and the exception's simple name. */
  static Object outcome(Class<?> type, String name, Object... arguments) {
    Method method =
        Stream.of(type.getDeclaredMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    try {
      return method.invoke(null, arguments);
    } catch (InvocationTargetException thrown) {
      return "throws " + thrown.getCause().getClass().getSimpleName();
    } catch (IllegalAccessException error) {
      throw new AssertionError(error);
    }
  }
}
