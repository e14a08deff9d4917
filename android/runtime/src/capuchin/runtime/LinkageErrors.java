package capuchin.runtime;

import capuchin.hidden.ClassOrigin;
import capuchin.jvm.libcore.BootClassPath;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the linking errors that a phone would give too from those that may be the runtime's. */
final class LinkageErrors {
  private static final Pattern MISSING_CLASS =
      Pattern.compile("(?:Didn't find class \")?([\\w$./]+)(?:\".*)?");
  private static final Pattern MISSING_METHOD = Pattern.compile("'\\S+ (\\S+)\\.[^.(]+\\(.*");
  private static final Pattern MISSING_FIELD =
      Pattern.compile("Class (\\S+) does not have member field .*");

  private LinkageErrors() {}

  static boolean mayBeOurs(Throwable root, ClassLoader app) {
    Optional<String> missing = missingClass(root);
    if (missing.isPresent()) {
      return BootClassPath.mayDiffer(missing.get()) && !BootClassPath.isInApacheHttp(missing.get());
    }
    Optional<String> owner =
        switch (root) {
          case NoSuchMethodError e -> nameIn(e, MISSING_METHOD);
          case NoSuchFieldError e -> nameIn(e, MISSING_FIELD);
          default -> Optional.empty();
        };
    return root instanceof LinkageError && owner.filter(it -> isAsOnPhone(it, app)).isEmpty();
  }

  /** The name of the class that {@code thrown} reports as absent. */
  static Optional<String> missingClass(Throwable thrown) {
    return thrown instanceof ClassNotFoundException || thrown instanceof NoClassDefFoundError
        ? nameIn(thrown, MISSING_CLASS).map(name -> name.replace('/', '.'))
        : Optional.empty();
  }

  /** Whether the class and its ancestors are the APK's or the real framework's. */
  private static boolean isAsOnPhone(String name, ClassLoader app) {
    Class<?> type;
    try {
      type = Class.forName(name, false, app);
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
    Class<?> ancestor = type;
    while (ancestor != null
        && (ClassOrigin.isApp(ancestor) || !BootClassPath.mayDiffer(ancestor.getName()))) {
      ancestor = ancestor.getSuperclass();
    }
    return ancestor != type
        && (ancestor == null || ancestor == Object.class || ancestor == Enum.class);
  }

  private static Optional<String> nameIn(Throwable thrown, Pattern pattern) {
    Matcher matcher = pattern.matcher(thrown.getMessage() == null ? "" : thrown.getMessage());
    return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
  }
}
