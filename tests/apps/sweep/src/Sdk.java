package fixture.sweep;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The public SDK, as tests/e2e/support/public_sdk.py lists it. */
final class Sdk {
  /** A public method, and the names of its parameters. */
  static final class Member {
    final Method method;
    final List<String> parameters = new ArrayList<>();

    Member(Method method, String[] words) {
      this.method = method;
      for (int i = 2; i < words.length; i++) {
        parameters.add(words[i].substring(0, words[i].indexOf(':')));
      }
    }
  }

  final List<String> services = new ArrayList<>();

  /** The lines of each class, by its name in the source. */
  final Map<String, List<String>> classes = new TreeMap<>();

  Sdk(File list) {
    try {
      for (String line : Files.readAllLines(list.toPath())) {
        String first = line.substring(0, line.indexOf(' '));
        if (first.equals("service")) {
          services.add(line.substring(first.length() + 1));
        } else {
          classes.computeIfAbsent(first, name -> new ArrayList<>()).add(line);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The public methods that the class itself declares. */
  List<Member> membersOf(Class<?> type) {
    List<Member> members = new ArrayList<>();
    List<String> lines = classes.getOrDefault(nameOf(type), Collections.emptyList());
    Method[] methods = lines.isEmpty() ? new Method[0] : type.getDeclaredMethods();
    for (String line : lines) {
      String[] words = line.split(" ");
      Arrays.stream(methods)
          .filter(method -> matches(method, words))
          .findFirst()
          .ifPresent(method -> members.add(new Member(method, words)));
    }
    return members;
  }

  /** Null for a class of a later Android. */
  static Class<?> load(String name) {
    try {
      String binary =
          name.replaceAll("(\\.[A-Z]\\w*)\\.", "$1\\$").replaceAll("(\\$\\w+)\\.", "$1\\$");
      return Class.forName(binary, false, Sdk.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  static String nameOf(Class<?> type) {
    return type.getName().replace('$', '.');
  }

  private static boolean matches(Method method, String[] words) {
    if (!method.getName().equals(words[1])
        || method.getParameterCount() != words.length - 2
        || !Modifier.isPublic(method.getModifiers())) {
      return false;
    }
    Class<?>[] types = method.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      String kind = words[i + 2].substring(words[i + 2].indexOf(':') + 1);
      if (!kind.equals(kindOf(types[i])) && !(kind.equals("any") && !types[i].isPrimitive())) {
        return false;
      }
    }
    return true;
  }

  private static String kindOf(Class<?> type) {
    if (type == String.class || type == CharSequence.class) {
      return "string";
    } else if (type.isPrimitive()) {
      return type == boolean.class ? "boolean" : "number";
    }
    return type.isArray() ? "androidNative.Array" : nameOf(type);
  }
}
