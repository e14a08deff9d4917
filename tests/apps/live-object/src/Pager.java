package library;

/** Stands for a bundled library, which calls only one of its listener's methods. */
public final class Pager {
  /** Told of the pages. */
  public interface Listener {
    void turned(int page);

    void neverTold();
  }

  private Pager() {}

  public static void turn(Listener listener) {
    listener.turned(1);
  }
}
