package capuchin.link;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.robolectric.internal.bytecode.ClassNodeProvider;

/** Finds class files in the framework jar, else on the linker's own class path. */
final class ClassSource extends ClassNodeProvider {
  private final ZipFile framework;
  private final Map<String, Optional<ClassNode>> outlines = new ConcurrentHashMap<>();

  ClassSource(ZipFile framework) {
    this.framework = framework;
  }

  Stream<String> entries() {
    return framework.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName);
  }

  byte[] entry(String name) {
    return find(name).orElseThrow(() -> new IllegalArgumentException("there is no " + name));
  }

  int apiLevel() {
    Properties build = new Properties();
    try {
      build.load(new ByteArrayInputStream(entry("build.prop")));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read build.prop", e);
    }
    return Integer.parseInt(build.getProperty("ro.build.version.sdk"));
  }

  /** A class without its code, by internal name. */
  Optional<ClassNode> outline(String name) {
    return outlines.computeIfAbsent(
        name, key -> find(key + ".class").map(bytes -> parse(bytes, ClassReader.SKIP_CODE)));
  }

  static ClassNode parse(byte[] bytes, int options) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, options);
    return node;
  }

  @Override
  protected byte[] getClassBytes(String name) throws ClassNotFoundException {
    return find(name.replace('.', '/') + ".class")
        .orElseThrow(() -> new ClassNotFoundException(name));
  }

  private Optional<byte[]> find(String name) {
    ZipEntry entry = framework.getEntry(name);
    try (InputStream in =
        entry != null
            ? framework.getInputStream(entry)
            : ClassLoader.getSystemResourceAsStream(name)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + name, e);
    }
  }
}
