package capuchin.jvm.libcore;

import capuchin.jvm.AppProcess;
import capuchin.jvm.hotspot.Fields;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.Reader;

/** Where the streams of {@code java.io} on Android accept what the JDK's do not. */
public final class Streams {
  /** The JDK makes a buffer of a mark's whole size at once, where Android lets it grow. */
  private static final int LONGEST_MARK = 4 << 20;

  private Streams() {}

  public static void closing(FileInputStream stream) {
    spareDescriptor(stream, FileInputStream.class);
  }

  public static void closing(FileOutputStream stream) {
    spareDescriptor(stream, FileOutputStream.class);
  }

  public static void mark(Reader reader, int limit) throws IOException {
    reader.mark(reader instanceof BufferedReader ? Math.min(limit, LONGEST_MARK) : limit);
  }

  public static void mark(BufferedReader reader, int limit) throws IOException {
    mark((Reader) reader, limit);
  }

  /** A stream that was given its descriptor does not own it, and leaves it open. */
  private static void spareDescriptor(Object stream, Class<?> type) {
    if (AppProcess.isAppThread() && Fields.get(stream, type, "path") == null) {
      Fields.set(stream, type, "fd", new FileDescriptor());
    }
  }
}
