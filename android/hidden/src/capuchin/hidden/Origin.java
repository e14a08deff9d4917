package capuchin.hidden;

/** Tells the app's classes from Android's. */
public final class Origin {
  private Origin() {}

  /** Whether the class came from the APK, be it the app's own or a bundled library's. */
  public static boolean isApp(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader != null
        && loader != Origin.class.getClassLoader()
        && loader != ClassLoader.getPlatformClassLoader();
  }
}
