package capuchin.jvm;

/** Stands in for the runtime's class. tests/apps/memory shows the real one at work. */
public final class AppHeap {
  private AppHeap() {}

  public static void beforeObject() {}

  public static void beforeArray(int length, int elementBytes) {}
}
