package capuchin.runtime.linked;

import capuchin.hidden.Reflect;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives each new process the framework's static state as it was before any app ran.
 *
 * <p>On a phone, every process is forked from one that has only loaded the framework. Here the
 * classes live on, so their static fields, and the objects that those lead to, are recorded and put
 * back: as they were at the end of boot, or, for a class that was first used later, at the end of
 * its initialiser.
 */
public final class Zygote {
  private record Statics(MethodHandle reader, MethodHandle writer) {}

  private record Saved(MethodHandle writer, Object[] values) {}

  private static final List<Statics> BOOTING = new ArrayList<>();
  private static final List<Saved> SAVED = new ArrayList<>();
  private static final HeapSnapshot HEAP = new HeapSnapshot();
  private static boolean booted;

  private Zygote() {}

  /** Called by each linked class that has static state, at the end of its initialiser. */
  public static synchronized void initialized(MethodHandle reader, MethodHandle writer) {
    if (booted) {
      save(new Statics(reader, writer));
    } else {
      BOOTING.add(new Statics(reader, writer));
    }
  }

  public static synchronized void finishBoot() {
    booted = true;
    BOOTING.forEach(Zygote::save);
    BOOTING.clear();
  }

  /** No thread of the old process may be left. */
  public static synchronized void restore() {
    HEAP.restore();
    try {
      for (Saved saved : SAVED) {
        saved.writer().invokeExact(saved.values());
      }
    } catch (Throwable e) {
      throw Reflect.<RuntimeException>unchecked(e);
    }
  }

  private static void save(Statics statics) {
    try {
      Object[] values = (Object[]) statics.reader().invokeExact();
      SAVED.add(new Saved(statics.writer(), values));
      for (Object value : values) {
        HEAP.add(value);
      }
    } catch (Throwable e) {
      throw Reflect.<RuntimeException>unchecked(e);
    }
  }
}
