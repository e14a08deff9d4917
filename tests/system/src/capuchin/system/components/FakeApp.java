package capuchin.system.components;

import android.app.IApplicationThread;
import capuchin.system.process.AppThreadProxy;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An app's process that only notes what the system tells it. */
final class FakeApp {
  /** One call of {@code IApplicationThread}. */
  record Call(String method, List<Object> arguments) {
    <T> T first(Class<T> type) {
      return arguments.stream().filter(type::isInstance).map(type::cast).findFirst().orElse(null);
    }
  }

  final AppThreadProxy proxy = new AppThreadProxy();
  private final List<Call> calls = new ArrayList<>();

  FakeApp() {
    Object thread =
        Proxy.newProxyInstance(
            FakeApp.class.getClassLoader(),
            new Class<?>[] {IApplicationThread.class},
            (self, method, arguments) -> {
              calls.add(new Call(method.getName(), Arrays.asList(arguments)));
              return null;
            });
    proxy.attach((IApplicationThread) thread, unused -> {});
  }

  /** Returns the calls since the last time. */
  List<Call> drain() {
    List<Call> drained = List.copyOf(calls);
    calls.clear();
    return drained;
  }

  List<String> drainMethods() {
    return drain().stream().map(Call::method).toList();
  }
}
