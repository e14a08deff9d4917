package capuchin.runtime;

import capuchin.jvm.WeakReferents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs the garbage collector when the process has grown. Bitmaps, display lists and cursors are
 * freed only when their small Java objects are collected, and the collector does not know their
 * size.
 */
final class NativeMemory {
  private static final long ALLOWED_GROWTH_PAGES = (256L << 20) / 4096;
  private static final long SHORTAGE_PAGES = (1100L << 20) / 4096;
  private static final long WORN_OUT_PAGES = (1250L << 20) / 4096;
  private static final int CALLS_PER_LOOK = 16;

  /** Of the 4 GB that the engine lets a worker ask for, whether it uses them or not. */
  private static final long WORN_OUT_DATA_PAGES = (3L << 30) / 4096;

  private static final int RESIDENT = 1;
  private static final int DATA = 5;

  private long lowestSinceCollection = Long.MAX_VALUE;
  private long calls;
  private long pages;
  private long dataPages;

  /**
   * What native code has leaked, and what malloc cannot give back, only a new process is rid of.
   */
  boolean isWornOut() {
    return pages > WORN_OUT_PAGES || dataPages > WORN_OUT_DATA_PAGES;
  }

  void collectIfGrown(boolean afterCrash) {
    if (++calls % CALLS_PER_LOOK != 0 && !afterCrash) {
      return;
    }
    String[] sizes = sizes();
    pages = Long.parseLong(sizes[RESIDENT]);
    dataPages = Long.parseLong(sizes[DATA]);
    lowestSinceCollection = Math.min(lowestSinceCollection, pages);
    if (pages - lowestSinceCollection > ALLOWED_GROWTH_PAGES || dataPages > WORN_OUT_DATA_PAGES) {
      if (pages > SHORTAGE_PAGES) {
        WeakReferents.release();
      }
      System.gc();
      lowestSinceCollection = Long.MAX_VALUE;
    }
  }

  private static String[] sizes() {
    try {
      return Files.readString(Path.of("/proc/self/statm")).split(" ");
    } catch (IOException e) {
      throw new UncheckedIOException("cannot tell the worker's size", e);
    }
  }
}
