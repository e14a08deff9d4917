package capuchin.runtime;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Passes on all that is printed, and keeps the end of it. */
final class AppLog extends OutputStream {
  private static final int KEPT_BYTES = 64 << 10;

  private final OutputStream onward = new FileOutputStream(FileDescriptor.err);
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

  private AppLog() {}

  /** Takes over standard output and error, where {@code android.util.Log} writes too. */
  static AppLog attach() {
    AppLog log = new AppLog();
    System.setOut(new PrintStream(log, false, StandardCharsets.UTF_8));
    System.setErr(new PrintStream(log, false, StandardCharsets.UTF_8));
    return log;
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    onward.write(bytes, offset, length);
    kept.write(bytes, offset, length);
    if (kept.size() > 2 * KEPT_BYTES) {
      byte[] all = kept.toByteArray();
      int start = all.length - KEPT_BYTES;
      // Half a line could hold half a secret, which the engine would not know for one.
      while (start < all.length && all[start - 1] != '\n') {
        start++;
      }
      kept.reset();
      kept.write(all, start, all.length - start);
    }
  }

  synchronized void clear() {
    kept.reset();
  }

  synchronized String text() {
    return kept.toString(StandardCharsets.UTF_8);
  }
}
