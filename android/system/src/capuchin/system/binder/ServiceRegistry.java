package capuchin.system.binder;

import android.os.IBinder;
import android.os.IInterface;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The phone's services by name. Each is made at its first use; an unknown one answers emptily. */
public final class ServiceRegistry {
  /** A phone may lack these, and the framework then does less. */
  private static final Set<String> ABSENT =
      Set.of(
          "content_capture",
          "app_prediction",
          "incremental",
          "graphicsstats",
          "translation",
          "textclassification",
          "selection_toolbar",
          "tv_input",
          "tv_interactive_app");

  private final Map<String, Supplier<? extends IInterface>> factories = new HashMap<>();
  private final Map<String, IBinder> binders = new HashMap<>();
  private final Map<String, IBinder> stateless = new HashMap<>();

  public void add(String name, Supplier<? extends IInterface> factory) {
    factories.put(name, factory);
  }

  /** Null for a service that this phone does not have. */
  public synchronized IBinder find(String name) {
    if (!factories.containsKey(name)) {
      return ABSENT.contains(name)
          ? null
          : stateless.computeIfAbsent(name, key -> Binders.binderOf(null));
    }
    if (!binders.containsKey(name)) {
      binders.put(name, Binders.binderOf(factories.get(name).get()));
    }
    return binders.get(name);
  }
}
