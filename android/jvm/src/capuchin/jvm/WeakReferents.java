package capuchin.jvm;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps what the app's threads refer to weakly, until the process ends or memory is short. The
 * collector runs at other moments in each run, and an app must not be able to tell when.
 */
public final class WeakReferents {
  private static SoftReference<List<Object>> held = new SoftReference<>(null);

  private WeakReferents() {}

  public static void hold(Object referent) {
    if (referent != null && AppProcess.isAppThread()) {
      add(referent);
    }
  }

  public static void hold(Object referent, ReferenceQueue<?> queue) {
    hold(referent);
  }

  public static synchronized void release() {
    held.clear();
  }

  private static synchronized void add(Object referent) {
    List<Object> referents = held.get();
    if (referents == null) {
      referents = new ArrayList<>();
      held = new SoftReference<>(referents);
    }
    referents.add(referent);
  }
}
