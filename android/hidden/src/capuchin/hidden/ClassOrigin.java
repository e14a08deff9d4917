package capuchin.hidden;

import android.view.View;
import java.lang.reflect.Constructor;

/** Tells the app's classes from Android's. */
public final class ClassOrigin {
  private static final ClassLoader ANDROID = View.class.getClassLoader();
  private static final ClassLoader JAVA = ClassLoader.getSystemClassLoader().getParent();

  private ClassOrigin() {}

  /** Whether the class came from the APK, be it the app's own or a bundled library's. */
  public static boolean isApp(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    // On a phone, the agent shares the app's loader.
    return loader != null
        && loader != ANDROID
        && loader != JAVA
        && !type.getName().startsWith("capuchin.");
  }

  /** Robolectric gives Android's classes an empty constructor, whose objects no phone has. */
  public static boolean isAddedByRuntime(Constructor<?> constructor) {
    return constructor.isSynthetic() && !isApp(constructor.getDeclaringClass());
  }
}
