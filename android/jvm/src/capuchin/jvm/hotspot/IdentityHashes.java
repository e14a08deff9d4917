package capuchin.jvm.hotspot;

import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import jdk.internal.util.random.RandomSupport;

/**
 * Seeds the generator of identity hashes. HotSpot keeps one in each thread, as four words of
 * xorshift state, and seeds it from a source that differs from run to run.
 */
public final class IdentityHashes {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  /** Less than the size of a JavaThread. */
  private static final int SEARCHED_WORDS = 350;

  private static final int STATE_WORDS = 4;
  private static final long NOT_FOUND = -1;
  private static final long STATE = locateState();

  private IdentityHashes() {}

  /**
   * Makes the current thread's next hashes a function of {@code seed}, which must be well mixed.
   */
  public static void seedCurrentThread(long seed) {
    if (STATE != NOT_FOUND) {
      long state = RealThreads.vmThread(Thread.currentThread()) + STATE;
      UNSAFE.putLongUnaligned(null, state, seed);
      UNSAFE.putLongUnaligned(null, state + Long.BYTES, ~Long.rotateLeft(seed, 17));
    }
  }

  /** Gives an object that has no hash yet one that follows from {@code seed} alone. */
  public static void assign(Object object, long seed) {
    if (STATE != NOT_FOUND) {
      long state = RealThreads.vmThread(Thread.currentThread()) + STATE;
      long first = UNSAFE.getLongUnaligned(null, state);
      long second = UNSAFE.getLongUnaligned(null, state + Long.BYTES);
      seedCurrentThread(RandomSupport.mixStafford13(seed));
      System.identityHashCode(object);
      UNSAFE.putLongUnaligned(null, state, first);
      UNSAFE.putLongUnaligned(null, state + Long.BYTES, second);
    }
  }

  /** HotSpot does not export the offset, but the state is the last four hashes, in some order. */
  private static long locateState() {
    long thread = RealThreads.vmThread(Thread.currentThread());
    int[] hashes = new int[STATE_WORDS];
    int[] words = new int[SEARCHED_WORDS];
    // The first round links this code, which may hash objects too.
    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < hashes.length; i++) {
        hashes[i] = new Object().hashCode();
      }
      for (int i = 0; i < words.length; i++) {
        words[i] = UNSAFE.getInt(thread + (long) i * Integer.BYTES) & Integer.MAX_VALUE;
      }
    }
    Arrays.sort(hashes);
    int matched = 0;
    for (int i = 0; i < words.length; i++) {
      matched = Arrays.binarySearch(hashes, words[i]) >= 0 ? matched + 1 : 0;
      if (matched == STATE_WORDS) {
        return (long) (i + 1 - STATE_WORDS) * Integer.BYTES;
      }
    }
    return NOT_FOUND;
  }
}
