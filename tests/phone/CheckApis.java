import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * CheckApis ROOT CLASSES_JAR FRAMEWORK_JAR: whether that Android has all that the code on a phone
 * uses.
 */
final class CheckApis {
  private static final Pattern REFLECTED =
      Pattern.compile("Reflect\\.(?:<[^(]*>)?(?:get|set|call|has)\\([^\"]*\"(\\w+)\"");

  private final URLClassLoader loader;
  private final Map<String, ClassNode> classes = new HashMap<>();
  private final Set<String> checked = new TreeSet<>();
  private final Set<String> faults = new TreeSet<>();

  private CheckApis(Path ours, Path framework) throws IOException {
    loader =
        new URLClassLoader(
            new URL[] {ours.toUri().toURL(), framework.toUri().toURL()},
            ClassLoader.getPlatformClassLoader()) {
          // They call static methods of interfaces, which dex allows and a class file of Java 7
          // does not.
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!name.startsWith("capuchin.")) {
              return super.findClass(name);
            }
            ClassNode node = read(name.replace('.', '/'));
            node.version = Opcodes.V1_8;
            ClassWriter writer = new ClassWriter(0);
            node.accept(writer);
            byte[] bytes = writer.toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
          }
        };
  }

  public static void main(String[] args) throws IOException {
    Path framework = Path.of(args[2]);
    CheckApis check = new CheckApis(Path.of(args[1]), framework);
    try (var jar = new ZipFile(args[1])) {
      jar.stream()
          .map(entry -> entry.getName().replaceFirst("\\.class$", ""))
          .forEach(check::checkClass);
    }
    check.checkReflected(Path.of(args[0]));
    check.faults.forEach(System.out::println);
    System.out.printf(
        "%s: %d members, %d faults%n",
        framework.getFileName(), check.checked.size(), check.faults.size());
    System.exit(check.faults.isEmpty() && !check.checked.isEmpty() ? 0 : 1);
  }

  private void checkClass(String name) {
    ClassNode node = read(name);
    for (MethodNode method : node.methods) {
      method.instructions.forEach(instruction -> checkInstruction(name, instruction));
    }
    if ((node.access & Opcodes.ACC_ABSTRACT) == 0) {
      checkImplemented(node);
    }
    try {
      // Reflection links the class, which has the JVM verify it.
      Class.forName(name.replace('/', '.'), false, loader).getDeclaredMethods();
    } catch (ClassNotFoundException | LinkageError e) {
      faults.add(name + " does not link: " + e);
    }
  }

  private void checkInstruction(String user, AbstractInsnNode instruction) {
    switch (instruction) {
      case MethodInsnNode call -> require(call.owner, call.name + call.desc);
      case FieldInsnNode field -> require(field.owner, field.name + ":" + field.desc);
      case TypeInsnNode type when type.desc.startsWith("android/") && read(type.desc) == null ->
          faults.add("no class " + type.desc);
      case InvokeDynamicInsnNode _ ->
          faults.add(user + " has an invokedynamic, which ART cannot link");
      default -> {}
    }
  }

  private void require(String owner, String member) {
    if (owner.startsWith("[") || owner.startsWith("java/") || owner.startsWith("sun/")) {
      return;
    }
    if (!owner.startsWith("capuchin/")) {
      checked.add(owner + "." + member);
    }
    if (!has(owner, member::equals)) {
      faults.add("no " + owner + "." + member);
    }
  }

  private void checkImplemented(ClassNode node) {
    List<MethodNode> methods = lineage(node.name).flatMap(each -> each.methods.stream()).toList();
    for (MethodNode wanted : methods) {
      if (methods.stream()
          .noneMatch(
              each ->
                  (each.access & Opcodes.ACC_ABSTRACT) == 0
                      && each.name.equals(wanted.name)
                      && each.desc.equals(wanted.desc))) {
        faults.add(node.name + " does not implement " + wanted.name + wanted.desc);
      }
    }
  }

  private void checkReflected(Path root) throws IOException {
    Set<String> listed = new TreeSet<>();
    for (String line : Files.readAllLines(root.resolve("tests/phone/reflected.txt"))) {
      if (line.startsWith("#")) {
        continue;
      }
      List<String> words = List.of(line.split(" "));
      List<String> forms = words.subList(1, words.size());
      listed.add(forms.getFirst().replaceFirst("\\(.*", ""));
      checked.add(line);
      if (forms.stream()
          .noneMatch(
              form ->
                  form.equals("-")
                      || has(
                          words.getFirst(),
                          member -> member.startsWith(form.endsWith(")") ? form : form + ":")))) {
        faults.add("no " + line);
      }
    }
    for (String part : List.of("hidden", "agent", "phone")) {
      try (Stream<Path> files = Files.walk(root.resolve("android").resolve(part))) {
        for (Path file : files.filter(each -> each.toString().endsWith(".java")).toList()) {
          REFLECTED
              .matcher(Files.readString(file))
              .results()
              .map(found -> found.group(1))
              .filter(name -> !listed.contains(name))
              .forEach(
                  name ->
                      faults.add(
                          file.getFileName() + " reaches " + name + ", which reflected.txt lacks"));
        }
      }
    }
  }

  private boolean has(String owner, Predicate<String> member) {
    return lineage(owner)
        .anyMatch(
            node ->
                node.methods.stream().anyMatch(each -> member.test(each.name + each.desc))
                    || node.fields.stream()
                        .anyMatch(each -> member.test(each.name + ":" + each.desc)));
  }

  private Stream<ClassNode> lineage(String name) {
    ClassNode node = read(name);
    if (node == null) {
      return Stream.empty();
    }
    List<String> parents = new ArrayList<>(node.interfaces);
    parents.add(node.superName);
    return Stream.concat(
        Stream.of(node), parents.stream().filter(Objects::nonNull).flatMap(this::lineage));
  }

  /** Null if there is no such class. */
  private ClassNode read(String name) {
    return classes.computeIfAbsent(
        name,
        key -> {
          try (var bytes = loader.getResourceAsStream(key + ".class")) {
            if (bytes == null) {
              return null;
            }
            ClassNode node = new ClassNode();
            new ClassReader(bytes).accept(node, 0);
            return node;
          } catch (IOException e) {
            throw new IllegalStateException("cannot read " + key, e);
          }
        });
  }
}
