package capuchin.runtime.trace;

import capuchin.hidden.ClassOrigin;
import java.lang.reflect.Proxy;
import java.util.regex.Pattern;

/**
 * Chooses the classes in which an input is traced: all of the app's, and Android's where they
 * dispatch and test for hits. Ripples, cursors and scrolling would tell every pixel from every
 * other.
 */
final class Scope {
  private static final Pattern SHAPE = Pattern.compile("android[./]graphics[./](Point|Rect)F?");

  private static final Pattern DISPATCHER =
      Pattern.compile(
          "(android\\.(app|gesture|inputmethodservice|view|widget)"
              + "|com\\.android\\.internal\\.(policy|view\\.menu|widget))"
              + "\\.(?!MotionEvent|ViewRootImpl|Editor|EdgeEffect|.*Verifier|.*Scroller$)[^.]*"
              + "|android\\.util\\.MathUtils");

  private static final Pattern DISPATCHING =
      Pattern.compile(
          ".*(Touch|Point|[hH]it|OutOfBounds|Dragging|Progress|KeyIndices|Inside).*"
              + "|(point|findMotionRow|findClosestMotionRow|inChild|constrain).*");

  private static final Pattern TOUCH_FIELD = Pattern.compile("m.*(Focus|Down)[XY]|mProgress");

  private Scope() {}

  /** Whether the class, by its name or its internal name, is a plain holder of coordinates. */
  static boolean isShape(String name) {
    return SHAPE.matcher(name).matches();
  }

  static boolean hasMethod(Class<?> type, String method) {
    if (ClassOrigin.isApp(type)) {
      return !type.isHidden() && !Proxy.isProxyClass(type) && !method.startsWith("capuchin$clinit");
    }
    return isShape(type.getName())
        || DISPATCHER.matcher(type.getName()).matches() && DISPATCHING.matcher(method).matches();
  }

  /** For a field that {@code host} uses. */
  static boolean hasField(Class<?> host, Site.Member field) {
    return ClassOrigin.isApp(host)
        || isShape(field.owner())
        || TOUCH_FIELD.matcher(field.name()).matches();
  }
}
