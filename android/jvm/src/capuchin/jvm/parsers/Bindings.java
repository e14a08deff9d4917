package capuchin.jvm.parsers;

import capuchin.jvm.hotspot.Fields;
import capuchin.jvm.parsers.Schema.Kind;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the tables in which Gson and Jackson bind keys to members. It needs none of their names.
 */
final class Bindings {
  private static final int MAX_DEPTH = 2;
  private static final Pattern PROPERTY = Pattern.compile("property(?:, name)? '([^']+)'");

  private Bindings() {}

  /** Gson's, which is empty for a class without fields. */
  static Optional<Schema> ofFields(Map<?, ?> table) {
    List<Schema> fields = new ArrayList<>();
    for (Map.Entry<?, ?> entry : table.entrySet()) {
      Optional<Type> type = typeIn(entry.getValue());
      if (!(entry.getKey() instanceof String key) || type.isEmpty()) {
        return Optional.empty();
      }
      fields.add(field(key, type.get()));
    }
    return objectOf(fields);
  }

  /** Jackson's. */
  static Optional<Schema> ofProperties(Object table) {
    List<Schema> fields = new ArrayList<>();
    for (Object property : table instanceof Iterable<?> all ? all : List.of()) {
      Matcher name = PROPERTY.matcher(String.valueOf(property));
      if (!name.find()) {
        return Optional.empty();
      }
      fields.add(field(name.group(1), typeIn(property).orElse(Object.class)));
    }
    return objectOf(fields);
  }

  private static Optional<Schema> objectOf(List<Schema> fields) {
    fields.sort(Comparator.comparing(Schema::key));
    return fields.isEmpty() ? Optional.empty() : Optional.of(Schema.object("", fields));
  }

  private static Schema field(String key, Type type) {
    return schemaOf(type).asField(key, false, true);
  }

  /** That of the member which the binding sets. */
  private static Optional<Type> typeIn(Object binding) {
    List<Object> level = binding == null ? List.of() : List.of(binding);
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      level = level.stream().flatMap(each -> partsOf(each).stream()).toList();
      for (Object part : level) {
        if (part instanceof Field member) {
          return Optional.of(member.getGenericType());
        }
        if (part instanceof Method setter && setter.getParameterCount() == 1) {
          return Optional.of(setter.getGenericParameterTypes()[0]);
        }
      }
    }
    return Optional.empty();
  }

  private static List<Object> partsOf(Object object) {
    List<Object> parts = new ArrayList<>();
    for (Class<?> type = object.getClass(); isOfTheApp(type); type = type.getSuperclass()) {
      for (Field member : type.getDeclaredFields()) {
        if (!Modifier.isStatic(member.getModifiers()) && !member.getType().isPrimitive()) {
          Optional.ofNullable(Fields.get(object, type, member.getName())).ifPresent(parts::add);
        }
      }
    }
    return parts;
  }

  private static boolean isOfTheApp(Class<?> type) {
    return type.getClassLoader() != null
        && type.getClassLoader() != ClassLoader.getSystemClassLoader();
  }

  private static Schema schemaOf(Type type) {
    return switch (type) {
      case WildcardType bounded -> schemaOf(bounded.getUpperBounds()[0]);
      case GenericArrayType array ->
          Schema.of(Kind.LIST, schemaOf(array.getGenericComponentType()));
      case ParameterizedType generic -> {
        Type[] arguments = generic.getActualTypeArguments();
        yield container((Class<?>) generic.getRawType(), arguments[arguments.length - 1])
            .orElse(Schema.of(Kind.OBJECT));
      }
      case Class<?> plain -> container(plain, Object.class).orElseGet(() -> schemaOfClass(plain));
      default -> Schema.of(Kind.UNKNOWN);
    };
  }

  private static Optional<Schema> container(Class<?> type, Type item) {
    if (type.isArray()) {
      return Optional.of(Schema.of(Kind.LIST, schemaOf(type.getComponentType())));
    }
    if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
      Kind kind = Map.class.isAssignableFrom(type) ? Kind.MAP : Kind.LIST;
      return Optional.of(Schema.of(kind, schemaOf(item)));
    }
    return Optional.empty();
  }

  private static Schema schemaOfClass(Class<?> type) {
    if (type.isEnum()) {
      return Schema.text("enum", List.of());
    }
    return switch (type.getSimpleName()) {
      case "boolean", "Boolean" -> Schema.of(Kind.BOOLEAN);
      case "byte", "Byte", "short", "Short", "int", "Integer", "long", "Long", "BigInteger" ->
          Schema.of(Kind.INTEGER);
      case "float", "Float", "double", "Double", "BigDecimal", "Number" -> Schema.of(Kind.NUMBER);
      case "String", "CharSequence" -> Schema.of(Kind.TEXT);
      case "LocalDate" -> Schema.text("date", List.of());
      case "Instant", "LocalDateTime", "OffsetDateTime", "ZonedDateTime" ->
          Schema.text("date-time", List.of());
      case "UUID" -> Schema.text("uuid", List.of());
      case "URL", "URI" -> Schema.text("uri", List.of());
      default -> {
        if (Date.class.isAssignableFrom(type)) {
          yield Schema.text("date-time", List.of());
        }
        yield isOfTheApp(type) ? Schema.object(type.getName(), List.of()) : Schema.of(Kind.UNKNOWN);
      }
    };
  }
}
