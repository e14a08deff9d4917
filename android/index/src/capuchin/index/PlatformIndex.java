package capuchin.index;

import capuchin.jvm.libcore.BootClassPath;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Writes what the translator and the analysis need to know of Android's boot class path: {@code
 * PlatformIndex OUT JAR...}. The classes come from the running JDK and from the framework's jars.
 * Each hides an app's class of the same name.
 */
public final class PlatformIndex {
  private static final List<String> JDK_MODULES =
      List.of(
          "java.base",
          "java.desktop",
          "java.logging",
          "java.prefs",
          "java.sql",
          "java.xml",
          "jdk.unsupported");

  private final SortedMap<String, ClassSummary> classes = new TreeMap<>();
  private final Set<ClassSummary.Call> calls = new HashSet<>();
  private final Set<ClassSummary.Call> called = new HashSet<>();

  private PlatformIndex() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length == 0) {
      System.err.println("usage: PlatformIndex OUT JAR...");
      System.exit(2);
    }
    PlatformIndex index = new PlatformIndex();
    index.addJdk();
    for (String jar : List.of(arguments).subList(1, arguments.length)) {
      try (FileSystem entries = FileSystems.newFileSystem(Path.of(jar))) {
        index.add(entries.getPath("/"));
      }
    }
    index.calls.forEach(call -> index.markCalled(call.owner(), call));
    Path out = Path.of(arguments[0]);
    Path partial = Path.of(out + "." + ProcessHandle.current().pid());
    Files.write(partial, IndexFormat.encode(index.classes.values(), index.called));
    Files.move(partial, out, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Marks the nearest declarations that the call could name. */
  private void markCalled(String type, ClassSummary.Call call) {
    ClassSummary owner = classes.get(type);
    if (owner == null) {
      return;
    }
    for (ClassSummary.Member member : owner.members()) {
      if (member.name().equals(call.name()) && member.descriptor().equals(call.descriptor())) {
        called.add(new ClassSummary.Call(type, call.name(), call.descriptor()));
        return;
      }
    }
    markCalled(owner.superclass(), call);
    owner.interfaces().forEach(each -> markCalled(each, call));
  }

  private void addJdk() throws IOException {
    Path modules = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
    for (String module : JDK_MODULES) {
      add(modules.resolve(module));
    }
  }

  /** The JDK's internals are too unlike Android's to take the place of an app's own copies. */
  private static boolean hidesAppsClass(String name) {
    return BootClassPath.admits(name) && !name.matches("(sun|jdk)\\.(?!misc\\.Unsafe$).*");
  }

  private void add(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.toList()) {
        String name = root.relativize(file).toString();
        if (name.endsWith(".class")
            && hidesAppsClass(name.substring(0, name.lastIndexOf('.')).replace('/', '.'))) {
          ClassSummary summary = ClassSummary.read(Files.readAllBytes(file), calls);
          classes.putIfAbsent(summary.descriptor(), summary);
        }
      }
    }
  }
}
