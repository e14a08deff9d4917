package capuchin.hidden;

import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A value for each class. Phones before Android 14 have no {@code ClassValue}, and a class as the
 * key would take an identity hash in the first run alone.
 */
public final class ClassCache<T> {
  private final Map<String, Map.Entry<Class<?>, T>> byName = new ConcurrentHashMap<>();
  private final Function<Class<?>, T> compute;

  public ClassCache(Function<Class<?>, T> compute) {
    this.compute = compute;
  }

  public T get(Class<?> type) {
    Map.Entry<Class<?>, T> entry = byName.get(type.getName());
    if (entry == null || entry.getKey() != type) {
      entry = new SimpleImmutableEntry<>(type, compute.apply(type));
      byName.put(type.getName(), entry);
    }
    return entry.getValue();
  }
}
