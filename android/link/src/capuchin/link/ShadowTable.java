package capuchin.link;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** The shadows in force: all of the runtime's own, and those of Robolectric that a list names. */
final class ShadowTable {
  /**
   * What replaces parts of one framework class.
   *
   * @param shadow null when only its native methods are bound
   * @param methods by name and parameter descriptors, as in {@code draw(IZ)}
   * @param bindsNatives whether native methods without a shadow go to Android's host library
   */
  record Entry(Class<?> shadow, Map<String, Method> methods, boolean bindsNatives) {
    static final Entry NONE = new Entry(null, Map.of(), false);

    boolean isOwn() {
      return shadow == null || shadow.getName().startsWith("capuchin.");
    }
  }

  private final SortedMap<String, Entry> entries = new TreeMap<>();
  private final int level;

  private ShadowTable(int level) {
    this.level = level;
  }

  static ShadowTable read(Path android, Path ownClasses, int level) throws IOException {
    ShadowTable table = new ShadowTable(level);
    List<String> natives =
        Table.read(android.resolve("runtime/resources/capuchin/runtime/host-natives.txt")).stream()
            .flatMap(line -> Stream.of(line.split(" ")))
            .filter(name -> ClassLoader.getSystemResource(fileOf(name)) != null)
            .toList();
    for (String name : Table.read(android.resolve("link/shadows.txt"))) {
      table.add(load("org.robolectric.shadows." + name), natives);
    }
    try (Stream<Path> files = Files.walk(ownClasses.resolve("capuchin/runtime/shadows"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = ownClasses.relativize(file).toString().replaceFirst("\\.class$", "");
        Class<?> type = load(name.replace('/', '.'));
        Implements mark = type.getAnnotation(Implements.class);
        if (mark != null && table.coversApiLevel(mark.minSdk(), mark.maxSdk())) {
          table.add(type, natives);
        }
      }
    }
    for (String name : natives) {
      table.entries.putIfAbsent(fileOf(name), new Entry(null, Map.of(), true));
    }
    return table;
  }

  List<String> classFiles() {
    return List.copyOf(entries.keySet());
  }

  Entry entryOf(String classFile) {
    return entries.get(classFile);
  }

  /** The class files of Robolectric's shadows in force, and of their ancestors. */
  List<String> shadowFiles() {
    TreeSet<String> files = new TreeSet<>();
    for (Entry entry : entries.values()) {
      for (Class<?> type = entry.shadow(); type != null; type = type.getSuperclass()) {
        if (type.getName().startsWith("org.robolectric.")) {
          files.add(fileOf(type.getName()));
        }
      }
    }
    return List.copyOf(files);
  }

  private void add(Class<?> shadow, List<String> natives) {
    String target = targetOf(shadow);
    Map<String, Method> methods = new HashMap<>();
    for (Class<?> type = shadow; target.equals(targetOf(type)); type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        String name = replacedName(method);
        if (name != null && !method.isBridge()) {
          if (type.getName().startsWith("capuchin.") && !Modifier.isPublic(method.getModifiers())) {
            throw new IllegalStateException(method + " must be public");
          }
          methods.putIfAbsent(name + parametersOf(method), method);
        }
      }
    }
    Entry entry = new Entry(shadow, methods, natives.contains(target));
    if (entries.put(fileOf(target), entry) != null) {
      throw new IllegalStateException(target + " has two shadows");
    }
  }

  private static String targetOf(Class<?> shadow) {
    Implements mark = shadow.getAnnotation(Implements.class);
    if (mark == null) {
      return null;
    }
    return mark.className().isEmpty() ? mark.value().getName() : mark.className();
  }

  /** The name of the method that {@code method} stands for at this API level, or null. */
  private String replacedName(Method method) {
    Implementation replaces = method.getAnnotation(Implementation.class);
    if (replaces != null && coversApiLevel(replaces.minSdk(), replaces.maxSdk())) {
      return replaces.methodName().isEmpty() ? method.getName() : replaces.methodName();
    }
    Filter filter = method.getAnnotation(Filter.class);
    if (filter != null && coversApiLevel(filter.minSdk(), filter.maxSdk())) {
      return filter.methodName().isEmpty() ? method.getName() : filter.methodName();
    }
    return null;
  }

  private boolean coversApiLevel(int min, int max) {
    return min <= level && (max == -1 || max >= level);
  }

  private static String parametersOf(Method method) {
    List<String> descriptors = new ArrayList<>();
    for (Parameter parameter : method.getParameters()) {
      ClassName hidden = parameter.getAnnotation(ClassName.class);
      Type type =
          hidden == null
              ? Type.getType(parameter.getType())
              : Type.getObjectType(hidden.value().replace('.', '/'));
      descriptors.add(type.getDescriptor());
    }
    return "(" + String.join("", descriptors) + ")";
  }

  private static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, ShadowTable.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("there is no shadow " + name, e);
    }
  }
}
