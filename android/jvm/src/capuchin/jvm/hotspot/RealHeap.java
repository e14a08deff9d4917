package capuchin.jvm.hotspot;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;

/** The JVM's heap, below what the app is told of it. Sizes are in bytes. */
public final class RealHeap {
  private static final Runtime RUNTIME = Runtime.getRuntime();
  private static final MemoryPoolMXBean OLD = oldGeneration();
  private static final long FINALIZERS_NANOS = 20_000_000;

  private RealHeap() {}

  /** With the garbage. */
  public static long usedBytes() {
    return RUNTIME.totalMemory() - RUNTIME.freeMemory();
  }

  /** Of the objects that have lasted, with their garbage. */
  public static long oldBytes() {
    return OLD.getUsage().getUsed();
  }

  public static long oldCapacity() {
    return OLD.getUsage().getMax();
  }

  /** Runs a full collection, and returns what is left. */
  public static long collect() {
    RUNTIME.gc();
    return usedBytes();
  }

  /** Called after {@link #collect}, it also frees what only soft references and finalizers hold. */
  public static long collectAll() {
    long end = System.nanoTime() + FINALIZERS_NANOS;
    for (long left = FINALIZERS_NANOS; left > 0; left = end - System.nanoTime()) {
      RealThreads.park(left);
    }
    try {
      Reference.reachabilityFence(new long[Integer.MAX_VALUE / 2]);
    } catch (OutOfMemoryError expected) {
      // The JVM clears every soft reference before it gives up, and has no other way to ask for it.
      return usedBytes();
    }
    return collect();
  }

  /** Of a heap's pools, only this one supports a threshold. */
  private static MemoryPoolMXBean oldGeneration() {
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()) {
        return pool;
      }
    }
    throw new LinkageError("this JVM's heap has no old generation");
  }
}
