package capuchin.runtime.shadows;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.misc.Unsafe;

/**
 * Stands for ART's pinned arrays, whose addresses native code can use. The JVM pins none, so an
 * array's "address" is a number, and native code writes to scratch memory that is then copied to
 * the array.
 */
public final class PinnedArrays {
  private static final class Pin extends WeakReference<Object> {
    final long number;

    Pin(Object array, long number) {
      super(array, COLLECTED);
      this.number = number;
    }
  }

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();
  private static final Map<Long, Pin> PINS = new HashMap<>();
  private static long lastNumber;
  private static long scratch;
  private static long scratchBytes;

  private PinnedArrays() {}

  static synchronized long pin(Object array) {
    for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
      PINS.remove(((Pin) gone).number);
    }
    PINS.put(++lastNumber, new Pin(array, lastNumber));
    return lastNumber;
  }

  /** The caller holds this class's lock until it has copied the memory out. */
  public static long scratch(long bytes) {
    if (bytes > scratchBytes) {
      scratchBytes = 2 * bytes;
      scratch = UNSAFE.reallocateMemory(scratch, scratchBytes);
    }
    return scratch;
  }

  /** Copies into an {@code int[]} or a {@code float[]}. */
  public static void copyOut(long address, long number, long bytes) {
    UNSAFE.copyMemory(null, address, PINS.get(number).get(), Unsafe.ARRAY_INT_BASE_OFFSET, bytes);
  }
}
