package capuchin.jvm.parsers;

import capuchin.jvm.parsers.Schema.Kind;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a SerialDescriptor of kotlinx.serialization. Its methods are told by their types alone. */
final class Descriptors {
  /** The engine's reader of messages refuses much deeper ones. */
  private static final int MAX_DEPTH = 24;

  private final Method serialName;
  private final Method count;
  private final Method nameAt;
  private final Method descriptorAt;
  private final Optional<Method> isOptionalAt;
  private final Set<String> described = new HashSet<>();

  private Descriptors(Class<?> type) {
    serialName = method(type, String.class).orElseThrow();
    count = method(type, int.class).orElseThrow();
    nameAt = method(type, String.class, int.class).orElseThrow();
    descriptorAt = method(type, type, int.class).orElseThrow();
    isOptionalAt = method(type, boolean.class, int.class);
  }

  /** Empty if the object is none. */
  static Optional<Schema> describe(Object object) {
    return Stream.<Class<?>>iterate(object.getClass(), type -> type != null, Class::getSuperclass)
        .flatMap(type -> Arrays.stream(type.getInterfaces()))
        .filter(Descriptors::isDescriptor)
        .findFirst()
        .map(type -> new Descriptors(type).schemaOf(object, 0));
  }

  private static boolean isDescriptor(Class<?> type) {
    return method(type, type, int.class).isPresent()
        && method(type, String.class, int.class).isPresent()
        && method(type, int.class).isPresent()
        && method(type, String.class).isPresent();
  }

  private static Optional<Method> method(Class<?> owner, Class<?> result, Class<?>... parameters) {
    return Arrays.stream(owner.getDeclaredMethods())
        .filter(
            each ->
                each.getReturnType() == result
                    && Arrays.equals(each.getParameterTypes(), parameters))
        .findFirst();
  }

  private static Object call(Method method, Object descriptor, Object... arguments) {
    try {
      method.setAccessible(true);
      return method.invoke(descriptor, arguments);
    } catch (InvocationTargetException e) {
      // The app would meet the same as it went on to parse.
      if (e.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      throw (Error) e.getCause();
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot call " + method, e);
    }
  }

  private String nameOf(Object descriptor) {
    return (String) call(serialName, descriptor);
  }

  private Object partOf(Object descriptor, int index) {
    return call(descriptorAt, descriptor, index);
  }

  private List<String> keysOf(Object descriptor) {
    return IntStream.range(0, (Integer) call(count, descriptor))
        .mapToObj(index -> (String) call(nameAt, descriptor, index))
        .toList();
  }

  private Schema schemaOf(Object descriptor, int depth) {
    String name = nameOf(descriptor).replace("?", "");
    if (depth > MAX_DEPTH || name.startsWith("kotlinx.serialization.json.")) {
      return Schema.of(Kind.UNKNOWN);
    }
    if (name.matches("kotlin\\.(collections\\.\\w+(List|Set)|\\w*Array)")) {
      return Schema.of(Kind.LIST, schemaOf(partOf(descriptor, 0), depth + 1));
    }
    if (name.matches("kotlin\\.collections\\.\\w+Map")) {
      return Schema.of(Kind.MAP, schemaOf(partOf(descriptor, 1), depth + 1));
    }
    return switch (name.replaceFirst("^kotlin\\.U?", "")) {
      case "Boolean" -> Schema.of(Kind.BOOLEAN);
      case "Byte", "Short", "Int", "Long" -> Schema.of(Kind.INTEGER);
      case "Float", "Double" -> Schema.of(Kind.NUMBER);
      case "String" -> Schema.of(Kind.TEXT);
      default -> schemaOfClass(descriptor, name, depth);
    };
  }

  private Schema schemaOfClass(Object descriptor, String name, int depth) {
    List<String> keys = keysOf(descriptor);
    if (keys.isEmpty()) {
      String format = name.matches("(?i).*(time|instant|(?<!local)date).*") ? "date-time" : "";
      return Schema.text(name.endsWith("LocalDate") ? "date" : format, List.of());
    }
    if (nameOf(partOf(descriptor, 0)).equals(name + "." + keys.getFirst())) {
      return Schema.text("enum", keys);
    }
    if (keys.equals(List.of("type", "value"))
        && nameOf(partOf(descriptor, 1)).startsWith("kotlinx.serialization.Sealed<")) {
      Object subclass = partOf(partOf(descriptor, 1), 0);
      Schema type = Schema.text("enum", List.of(nameOf(subclass))).asField("type", false, false);
      List<Schema> fields = fieldsOf(subclass, depth);
      fields.addFirst(type);
      return Schema.object("", fields);
    }
    // The hash tells a generic class's arguments apart.
    String identity = name + "@" + descriptor.hashCode();
    return Schema.object(
        identity, described.add(identity) ? fieldsOf(descriptor, depth) : List.of());
  }

  private List<Schema> fieldsOf(Object descriptor, int depth) {
    List<Schema> fields = new ArrayList<>();
    for (String key : keysOf(descriptor)) {
      int index = fields.size();
      Object part = partOf(descriptor, index);
      boolean isOptional =
          isOptionalAt.isPresent() && (Boolean) call(isOptionalAt.get(), descriptor, index);
      fields.add(schemaOf(part, depth + 1).asField(key, nameOf(part).endsWith("?"), isOptional));
    }
    return fields;
  }
}
