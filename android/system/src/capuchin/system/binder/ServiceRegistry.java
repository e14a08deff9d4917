package capuchin.system.binder;

import android.os.IBinder;
import android.os.IInterface;
import java.util.HashMap;
import java.util.List;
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

  public void add(String name, Supplier<? extends IInterface> factory) {
    factories.put(name, factory);
  }

  /** Those that have been used. */
  public synchronized List<IBinder> made() {
    return List.copyOf(binders.values());
  }

  /** Null for a service that this phone does not have. */
  public synchronized IBinder find(String name) {
    if (!binders.containsKey(name) && !ABSENT.contains(name)) {
      binders.put(name, Binders.binderOf(factories.getOrDefault(name, () -> null).get()));
    }
    return binders.get(name);
  }
}
