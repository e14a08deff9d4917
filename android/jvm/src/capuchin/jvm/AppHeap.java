package capuchin.jvm;

import capuchin.jvm.hotspot.RealHeap;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/**
 * Holds the app's live objects to a phone's limit, in a heap that it shares with the runtime. The
 * translator calls it where the app allocates. Only what survives a full collection decides, so the
 * result does not depend on when the collector runs.
 */
public final class AppHeap {
  private static final long MEBIBYTE = 1 << 20;
  private static final long NORMAL_LIMIT = 256 * MEBIBYTE;
  private static final long LARGE_LIMIT = 512 * MEBIBYTE;

  /** How much the runtime's share may grow before it is measured again. The app is not charged. */
  private static final long RUNTIME_GROWTH = 32 * MEBIBYTE;

  /** An app that has caught the error for a large array needs room to go on. */
  private static final long ROOM_FOR_SMALL = 8 * MEBIBYTE;

  private static final long LARGE_ARRAY_BYTES = 16 << 10;
  private static final int OBJECTS_PER_CHECK = 64;

  private static long limit = NORMAL_LIMIT;
  private static volatile boolean enforced = true;

  /** What was live when a process started; zero until the first has. */
  private static long runtimeBytes;

  private static int objectsUntilCheck;

  private AppHeap() {}

  /** Follows the manifest's {@code largeHeap}. */
  public static void setLarge(boolean large) {
    limit = large ? LARGE_LIMIT : NORMAL_LIMIT;
  }

  public static long limit() {
    return limit;
  }

  /** Turn it off while the runtime holds copies of the app's objects. */
  public static void setEnforced(boolean value) {
    enforced = value;
  }

  /** Whether the JVM's heap can only be full once the app is past its limit. */
  public static boolean hasRoomForApp() {
    return enforced && runtimeBytes + RUNTIME_GROWTH + limit < RealHeap.oldCapacity();
  }

  @ForceInline
  public static void beforeObject() {
    if (--objectsUntilCheck < 0) {
      checkSmall();
    }
  }

  @ForceInline
  public static void beforeArray(int length, int elementBytes) {
    long bytes = (long) length * elementBytes;
    if (bytes < LARGE_ARRAY_BYTES) {
      beforeObject();
    } else {
      check(bytes, 0);
    }
  }

  /** Nothing of the process before may be reachable. */
  static void startProcess() {
    if (runtimeBytes == 0 || RealHeap.oldBytes() > runtimeBytes + RUNTIME_GROWTH) {
      runtimeBytes = RealHeap.collect();
    }
  }

  /** Makes the checks of a run fall on the same allocations, whatever came before it. */
  static void startRun() {
    objectsUntilCheck = 0;
  }

  @DontInline
  private static void checkSmall() {
    objectsUntilCheck = OBJECTS_PER_CHECK;
    check(0, ROOM_FOR_SMALL);
  }

  @DontInline
  private static void check(long bytes, long extraRoom) {
    long most = runtimeBytes + RUNTIME_GROWTH + limit + extraRoom - bytes;
    if (bytes <= limit && RealHeap.usedBytes() <= most) {
      return;
    }
    AppThread self = AppThread.current();
    if (self == null || self.scheduler.isKilled()) {
      return;
    }
    if (bytes > limit || (enforced && !fitsAfterCollection(self, most))) {
      String what = bytes == 0 ? "an object" : "a " + bytes + " byte allocation";
      throw new OutOfMemoryError("Failed to allocate " + what + ", growth limit " + limit);
    }
  }

  private static boolean fitsAfterCollection(AppThread self, long most) {
    self.keepsTurn = true;
    try {
      return RealHeap.collect() <= most || RealHeap.collectAll() <= most;
    } finally {
      self.keepsTurn = false;
    }
  }
}
