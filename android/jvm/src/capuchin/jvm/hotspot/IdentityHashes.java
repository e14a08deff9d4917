package capuchin.jvm.hotspot;

import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/**
 * Seeds the generator of identity hashes. HotSpot keeps one in each thread, as four words of
 * xorshift state, and seeds it from a source that differs from run to run.
 */
public final class IdentityHashes {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  /** Less than the size of a JavaThread. */
  private static final int SEARCHED_WORDS = 350;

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

  /** HotSpot does not export the offset, so look for the words that shift when a hash is made. */
  private static long locateState() {
    // The first calls link this code, which may hash objects too.
    new Object().hashCode();
    threadWords();
    int[] before = threadWords();
    int hash = new Object().hashCode();
    int[] after = threadWords();
    for (int at = 0; at + 4 <= SEARCHED_WORDS; at++) {
      if ((after[at + 3] & Integer.MAX_VALUE) == hash
          && Arrays.equals(after, at, at + 3, before, at + 1, at + 4)) {
        return (long) at * Integer.BYTES;
      }
    }
    return NOT_FOUND;
  }

  private static int[] threadWords() {
    long thread = RealThreads.vmThread(Thread.currentThread());
    int[] words = new int[SEARCHED_WORDS];
    for (int i = 0; i < words.length; i++) {
      words[i] = UNSAFE.getInt(thread + (long) i * Integer.BYTES);
    }
    return words;
  }
}
