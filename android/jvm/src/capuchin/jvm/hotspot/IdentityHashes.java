package capuchin.jvm.hotspot;

import jdk.internal.misc.Unsafe;

/**
 * Seeds the generator of identity hashes. HotSpot keeps one in each thread, as four words of
 * xorshift state, and seeds the first of them from a source that differs from run to run.
 */
public final class IdentityHashes {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  // The other three words of a thread that has hashed nothing yet.
  private static final int FRESH_Y = 842502087;
  private static final int FRESH_Z = 0x8767;
  private static final int FRESH_W = 273326509;

  /** Less than the size of a JavaThread. */
  private static final int SEARCHED_BYTES = 1400;

  private static final int NOT_FOUND = -1;
  private static final int STATE = locateState();

  private IdentityHashes() {}

  /**
   * Makes the current thread's next hashes a function of {@code seed}, which must be well mixed.
   */
  public static void seedCurrentThread(long seed) {
    if (STATE != NOT_FOUND) {
      long state = RealThreads.vmThread(Thread.currentThread()) + STATE;
      UNSAFE.putInt(state, (int) seed);
      UNSAFE.putInt(state + 4, FRESH_Y);
      UNSAFE.putInt(state + 8, FRESH_Z);
      UNSAFE.putInt(state + 12, (int) (seed >>> 32));
    }
  }

  /** HotSpot does not export the offset, so a new thread looks for the known words in itself. */
  private static int locateState() {
    Search search = new Search();
    search.start();
    try {
      search.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return search.offset;
  }

  private static final class Search extends Thread {
    private final Unsafe unsafe = Unsafe.getUnsafe();
    private volatile int offset = NOT_FOUND;

    Search() {
      super("hash state search");
    }

    @Override
    public void run() {
      long self = RealThreads.vmThread(this);
      for (int at = 0; at < SEARCHED_BYTES && offset == NOT_FOUND; at += 4) {
        if (unsafe.getInt(self + at + 4) == FRESH_Y
            && unsafe.getInt(self + at + 8) == FRESH_Z
            && unsafe.getInt(self + at + 12) == FRESH_W) {
          offset = at;
        }
      }
    }
  }
}
