package capuchin.jvm.patch;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Build step: {@code Patcher LIST OUT} patches the classes of the JDK that runs it, and writes them
 * for the agent. A patch that matches nothing, or has no hook of the right type, is an error.
 */
public final class Patcher {
  private static final Path JAVA_BASE = Path.of(URI.create("jrt:/java.base"));

  private final Hooks hooks = new Hooks();

  private Patcher() {}

  public static void main(String[] arguments) throws IOException {
    Map<String, byte[]> classes = new Patcher().patchAll(PatchList.read(Path.of(arguments[0])));
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(Path.of(arguments[1]))))) {
      out.writeUTF(System.getProperty("java.runtime.version"));
      out.writeInt(classes.size());
      for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
        out.writeUTF(entry.getKey());
        out.writeInt(entry.getValue().length);
        out.write(entry.getValue());
      }
    }
  }

  private Map<String, byte[]> patchAll(List<Patch> patches) throws IOException {
    Map<Path, List<Patch>> byClassFile = new TreeMap<>();
    for (Patch patch : patches) {
      for (Path file : withNestedClasses(patch.owner())) {
        byClassFile.computeIfAbsent(file, unused -> new ArrayList<>()).add(patch);
      }
    }
    Map<String, byte[]> classes = new TreeMap<>();
    for (Map.Entry<Path, List<Patch>> entry : byClassFile.entrySet()) {
      ClassModel original = ClassFile.of().parse(entry.getKey());
      int before = hooks.callCount();
      byte[] patched = patch(original, entry.getValue());
      if (hooks.callCount() > before) {
        classes.put(original.thisClass().asInternalName().replace('/', '.'), patched);
      }
    }
    List<Patch> unused = patches.stream().filter(patch -> !hooks.wasCalled(patch)).toList();
    if (!unused.isEmpty()) {
      throw new IllegalStateException("this JDK has no place for " + unused);
    }
    return classes;
  }

  private static List<Path> withNestedClasses(String owner) throws IOException {
    Path outer = JAVA_BASE.resolve(owner);
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> folder =
        Files.newDirectoryStream(outer.getParent(), outer.getFileName() + "{,$*}.class")) {
      folder.forEach(files::add);
    }
    return files;
  }

  private byte[] patch(ClassModel original, List<Patch> patches) {
    return ClassFile.of()
        .transformClass(
            original,
            (builder, element) -> {
              if (element instanceof MethodModel method) {
                MethodPatcher patcher = new MethodPatcher(method, patches, hooks);
                builder.transformMethod(method, MethodTransform.transformingCode(patcher));
              } else {
                builder.with(element);
              }
            });
  }
}
