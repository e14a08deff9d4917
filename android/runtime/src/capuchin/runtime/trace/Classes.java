package capuchin.runtime.trace;

import java.util.List;

/** The app's classes, as far as tracing needs them. */
public interface Classes {
  /** Those that have been loaded, in that order. */
  List<Class<?>> loaded();

  /** From which it was defined. */
  byte[] bytesOf(Class<?> type);
}
