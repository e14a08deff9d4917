package capuchin.link;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes an archive without compression, since it is read at every start of a worker. */
final class JarWriter implements Closeable {
  private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2020, 1, 1, 0, 0);

  private final ZipOutputStream zip;

  JarWriter(Path file) throws IOException {
    zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 20));
  }

  /** Makes the entries on all cores, and writes them in order. */
  void addAll(List<String> names, Function<String, byte[]> content) {
    addAll(names, name -> name, content);
  }

  /** As above, under the names that {@code entry} gives. */
  void addAll(List<String> names, UnaryOperator<String> entry, Function<String, byte[]> content) {
    names.parallelStream()
        .map(name -> Map.entry(entry.apply(name), content.apply(name)))
        .forEachOrdered(made -> add(made.getKey(), made.getValue()));
  }

  private void add(String name, byte[] content) {
    CRC32 checksum = new CRC32();
    checksum.update(content);
    ZipEntry entry = new ZipEntry(name);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(content.length);
    entry.setCrc(checksum.getValue());
    entry.setTimeLocal(FIXED_TIME);
    try {
      zip.putNextEntry(entry);
      zip.write(content);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + name, e);
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
