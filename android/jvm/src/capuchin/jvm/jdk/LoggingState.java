package capuchin.jvm.jdk;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import jdk.internal.misc.Unsafe;

/** Takes a dead process's handlers and levels out of {@code java.util.logging}. */
final class LoggingState {
  private LoggingState() {}

  static void resetIfUsed() {
    if (Unsafe.getUnsafe().shouldBeInitialized(LogManager.class)) {
      return;
    }
    LogManager manager = LogManager.getLogManager();
    for (String name : Collections.list(manager.getLoggerNames())) {
      Logger logger = manager.getLogger(name);
      if (logger != null) {
        removeAppCode(logger);
      }
    }
    try {
      manager.readConfiguration();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the JDK's logging configuration", e);
    }
  }

  /** A reset closes every handler, which must not call into the app. */
  private static void removeAppCode(Logger logger) {
    logger.setFilter(null);
    for (Handler handler : logger.getHandlers()) {
      if (handler.getClass().getClassLoader() != null) {
        logger.removeHandler(handler);
      } else {
        handler.setFormatter(new SimpleFormatter());
      }
    }
  }
}
