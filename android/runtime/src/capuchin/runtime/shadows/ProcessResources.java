package capuchin.runtime.shadows;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Tracks and releases what the kernel would take back from a process that ends: descriptors, locks
 * and memory.
 */
public final class ProcessResources {
  private static final Map<Object, AutoCloseable> OPEN = new IdentityHashMap<>();

  private ProcessResources() {}

  public static synchronized void opened(Object resource, AutoCloseable close) {
    OPEN.put(resource, close);
  }

  public static synchronized void closed(Object resource) {
    OPEN.remove(resource);
  }

  public static synchronized void releaseAll() {
    for (AutoCloseable resource : List.copyOf(OPEN.values())) {
      try {
        resource.close();
      } catch (Exception e) {
        throw new IllegalStateException("cannot release what the app left open", e);
      }
    }
    OPEN.clear();
  }
}
