package capuchin.system.binder;

import android.os.Binder;
import android.os.IBinder;
import android.os.IInterface;
import android.util.Log;
import capuchin.hidden.Reflect;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Publishes a service under its AIDL interface. A service extends the interface's {@code Default}
 * class and overrides what it answers; any other call gets a fixed answer, or an empty one.
 */
public final class Binders {
  private static final boolean TRACE = Boolean.getBoolean("capuchin.trace");
  private static final ClassValue<Map<Method, Boolean>> ANSWERED =
      new ClassValue<>() {
        @Override
        protected Map<Method, Boolean> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Binders() {}

  public static <T extends IInterface> T publish(Class<T> api, T service) {
    return api.cast(new Endpoint(service).proxy(api));
  }

  /** A binder that takes on whichever interface is asked of it. The service may be null. */
  public static IBinder binderOf(IInterface service) {
    return new Endpoint(service);
  }

  private static final class Endpoint extends Binder implements InvocationHandler {
    private final IInterface service;
    private IInterface proxy;

    Endpoint(IInterface service) {
      this.service = service;
    }

    @Override
    public IInterface queryLocalInterface(String descriptor) {
      return proxy != null ? proxy : proxy(askingInterface());
    }

    /**
     * Descriptors do not name the interfaces that Android's build has moved, but the caller does.
     */
    private static Class<?> askingInterface() {
      return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
          .walk(
              frames ->
                  frames.filter(frame -> frame.getMethodName().equals("asInterface")).findFirst())
          .orElseThrow()
          .getDeclaringClass()
          .getEnclosingClass();
    }

    IInterface proxy(Class<?> api) {
      proxy = (IInterface) Proxy.newProxyInstance(api.getClassLoader(), new Class<?>[] {api}, this);
      return proxy;
    }

    @Override
    public Object invoke(Object self, Method method, Object[] arguments) throws Throwable {
      if (method.getDeclaringClass() == Object.class) {
        return method.getName().equals("equals") ? self == arguments[0] : method.invoke(this);
      }
      if (method.getDeclaringClass() == IInterface.class) {
        return this;
      }
      if (service == null || !answers(method)) {
        return FixedAnswers.has(method) ? FixedAnswers.answer(method) : unanswered(method);
      }
      try {
        return method.invoke(service, arguments);
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }

    private boolean answers(Method method) {
      return ANSWERED.get(service.getClass()).computeIfAbsent(method, this::isOverridden);
    }

    private boolean isOverridden(Method method) {
      try {
        Method found = service.getClass().getMethod(method.getName(), method.getParameterTypes());
        return !found.getDeclaringClass().getName().endsWith("$Default");
      } catch (NoSuchMethodException e) {
        throw Reflect.<RuntimeException>unchecked(e);
      }
    }
  }

  private static Object unanswered(Method method) {
    if (TRACE) {
      Log.d("capuchin", "unanswered: " + method);
    }
    Object answer = emptyAnswer(method.getReturnType());
    UnansweredCalls.note(method, answer);
    return answer;
  }

  static Object emptyAnswer(Class<?> type) {
    if (type == void.class) {
      return null;
    } else if (type.isPrimitive()) {
      return Array.get(Array.newInstance(type, 1), 0);
    } else if (type.isArray()) {
      return Array.newInstance(type.getComponentType(), 0);
    } else if (type == List.class) {
      return new ArrayList<>();
    } else if (type == Map.class) {
      return new HashMap<>();
    } else if (type.getSimpleName().equals("ParceledListSlice")) {
      // Each mainline module has a copy of this class.
      return Reflect.call(type, "emptyList");
    } else if (IInterface.class.isAssignableFrom(type)) {
      return new Endpoint(null).proxy(type);
    }
    return null;
  }
}
