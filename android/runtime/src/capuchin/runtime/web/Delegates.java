package capuchin.runtime.web;

import capuchin.hidden.Reflect;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Implements WebView's wide interfaces, most of whose methods concern only a rendered page. */
final class Delegates {
  private record Signature(String name, List<Class<?>> parameters) {
    Signature(Method method) {
      this(method.getName(), List.of(method.getParameterTypes()));
    }
  }

  private Delegates() {}

  /** A call goes to the first part with such a public method. Without one, it answers zero. */
  static <T> T of(Class<T> type, Object... parts) {
    Map<Signature, InvocationHandler> handlers = new HashMap<>();
    for (Object part : parts) {
      for (Method method : part.getClass().getMethods()) {
        handlers.putIfAbsent(
            new Signature(method), (proxy, called, arguments) -> call(part, method, arguments));
      }
    }
    InvocationHandler dispatch =
        (proxy, method, arguments) ->
            handlers
                .getOrDefault(new Signature(method), Delegates::byDefault)
                .invoke(proxy, method, arguments);
    return type.cast(
        Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, dispatch));
  }

  private static Object call(Object part, Method method, Object[] arguments)
      throws IllegalAccessException {
    try {
      return method.invoke(part, arguments);
    } catch (InvocationTargetException e) {
      throw Reflect.<RuntimeException>unchecked(e.getCause());
    }
  }

  private static Object byDefault(Object proxy, Method method, Object[] arguments)
      throws Throwable {
    if (method.isDefault()) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    Class<?> result = method.getReturnType();
    return result == void.class ? null : Array.get(Array.newInstance(result, 1), 0);
  }
}
