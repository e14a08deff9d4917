package capuchin.jvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** What a phone's kernel would close for a dead process, and a thread may be blocked in. */
final class OpenResources {
  private final Set<AutoCloseable> open = Collections.newSetFromMap(new WeakHashMap<>());

  synchronized void add(AutoCloseable resource) {
    open.add(resource);
  }

  void closeAll() {
    List<AutoCloseable> resources;
    synchronized (this) {
      resources = new ArrayList<>(open);
      open.clear();
    }
    for (AutoCloseable resource : resources) {
      try {
        resource.close();
      } catch (Exception e) {
        System.err.println("capuchin: cannot close " + resource + " of a killed process: " + e);
      }
    }
  }
}
