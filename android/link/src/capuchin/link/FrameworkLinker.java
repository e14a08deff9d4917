package capuchin.link;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;

/**
 * Turns Android's framework jar into classes that run on the plain class path of a JVM.
 *
 * <p>It works in two parts, so that a change to a shadow relinks only the second, small one, which
 * stands before the first on the class path.
 */
public final class FrameworkLinker {
  private FrameworkLinker() {}

  /** Arguments: {@code base|shadowed ANDROID_FOLDER FRAMEWORK_JAR OUT_JAR [WORKER_CLASSES]}. */
  public static void main(String[] args) throws IOException {
    Path android = Path.of(args[1]);
    try (ZipFile framework = new ZipFile(args[2]);
        JarWriter out = new JarWriter(Path.of(args[3]))) {
      ClassSource classes = new ClassSource(framework);
      ClassLinker linker = new ClassLinker(classes, android);
      if (args[0].equals("base")) {
        linkBase(classes, linker, Table.read(android.resolve("link/left-out.txt")), out);
      } else {
        Path worker = Path.of(args[4]);
        new Signatures(classes).join(worker);
        linkShadowed(classes, linker, ShadowTable.read(android, worker, classes.apiLevel()), out);
      }
    }
  }

  private static void linkBase(
      ClassSource classes, ClassLinker linker, List<String> leftOut, JarWriter out) {
    List<String> kept = classes.entries().filter(name -> isKept(name, leftOut)).toList();
    out.addAll(
        kept,
        linker::entryFor,
        name -> {
          byte[] bytes = classes.entry(name);
          return name.endsWith(".class") ? linker.link(bytes, ShadowTable.Entry.NONE) : bytes;
        });
    out.addAll(new ConscryptLinker(classes).placeholders(), ConscryptLinker::placeholder);
  }

  private static boolean isKept(String name, List<String> leftOut) {
    return leftOut.stream().noneMatch(name::startsWith)
        || leftOut.stream().anyMatch(("!" + name)::startsWith)
        || name.matches(".*/(FeatureFlags|FeatureFlagsImpl|Flags)\\.class");
  }

  private static void linkShadowed(
      ClassSource classes, ClassLinker linker, ShadowTable shadows, JarWriter out) {
    out.addAll(
        shadows.classFiles(), name -> linker.link(classes.entry(name), shadows.entryOf(name)));
    out.addAll(shadows.shadowFiles(), name -> linker.openShadow(classes.entry(name)));
  }
}
