package capuchin.system.binder;

import capuchin.system.Table;
import capuchin.system.process.AppIdentity;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The answers that need no code, from {@code fixed-answers.txt}. */
final class FixedAnswers {
  private static final List<String> LINES = Table.read("fixed-answers.txt");
  private static final Map<Method, Optional<String>> FOUND = new ConcurrentHashMap<>();

  private FixedAnswers() {}

  static boolean has(Method call) {
    return FOUND.computeIfAbsent(call, FixedAnswers::lookUp).isPresent();
  }

  static Object answer(Method call) throws ReflectiveOperationException {
    String answer = FOUND.get(call).orElseThrow();
    Class<?> type = call.getReturnType();
    return switch (answer) {
      case "empty" -> Binders.emptyAnswer(type);
      case "null" -> null;
      case "true" -> true;
      case "new" -> type.getConstructor().newInstance();
      case "denied" ->
          throw Refusal.of(
              new SecurityException(
                  "uid " + AppIdentity.UID + " is not allowed to call " + call.getName()));
      case "unsupported" -> throw Refusal.of(new UnsupportedOperationException(call.getName()));
      default -> literal(answer, type);
    };
  }

  private static Object literal(String text, Class<?> type) {
    if (type == int.class) {
      return Integer.valueOf(text);
    } else if (type == long.class) {
      return Long.valueOf(text);
    } else if (type == float.class) {
      return Float.valueOf(text);
    }
    return text.substring(1, text.length() - 1);
  }

  private static Optional<String> lookUp(Method call) {
    String start = call.getDeclaringClass().getSimpleName() + " ";
    for (String line : LINES) {
      if (line.startsWith(start)) {
        String[] words = line.split(" ");
        for (int i = 2; i < words.length; i++) {
          if (Table.matches(words[i], call.getName())) {
            return Optional.of(words[1]);
          }
        }
      }
    }
    return Optional.empty();
  }
}
