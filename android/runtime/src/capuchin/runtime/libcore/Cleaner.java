package capuchin.runtime.libcore;

/** Stands for {@code sun.misc.Cleaner}, by which the framework frees native memory. */
public final class Cleaner {
  private static final java.lang.ref.Cleaner SHARED = java.lang.ref.Cleaner.create();

  private final java.lang.ref.Cleaner.Cleanable cleanable;

  private Cleaner(Object referent, Runnable action) {
    cleanable = SHARED.register(referent, action);
  }

  public static Cleaner create(Object referent, Runnable action) {
    return new Cleaner(referent, action);
  }

  public void clean() {
    cleanable.clean();
  }
}
