package capuchin.agent.calls;

import capuchin.hidden.Members;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A path into an object, through fields, "getters()" and "[indices]", and the value wanted at its
 * end.
 */
public final class AccessPath {
  private final List<String> steps;
  private final String value;

  AccessPath(List<String> steps, String value) {
    this.steps = steps;
    this.value = value;
  }

  String value() {
    return value;
  }

  public static Field fieldOf(Class<?> type, String name) throws NoSuchFieldException {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (field.getName().equals(name) && Members.open(field)) {
          return field;
        }
      }
    }
    throw new NoSuchFieldException(name);
  }

  /** Null for a type that is neither a primitive nor a text. Truths and letters may be numbers. */
  static Object parse(String text, Class<?> type) {
    switch (type.getName()) {
      case "boolean":
        return !text.equals("false") && !text.equals("0");
      case "char":
        return (char) Integer.parseInt(text);
      case "byte":
        return (byte) Integer.parseInt(text);
      case "short":
        return (short) Integer.parseInt(text);
      case "int":
        return Integer.parseInt(text);
      case "long":
        return Long.parseLong(text);
      case "float":
        return (float) fraction(text);
      case "double":
        return fraction(text);
      case "java.lang.String":
      case "java.lang.CharSequence":
        return text;
      default:
        return null;
    }
  }

  private static double fraction(String text) {
    return Double.parseDouble(text.replace("nan", "NaN").replace("inf", "Infinity"));
  }

  String lastStep() {
    return steps.get(steps.size() - 1);
  }

  /** False also if the way cannot be gone. */
  boolean holdsIn(Object root) {
    try {
      Object found = read(holderIn(root), lastStep());
      return found instanceof Character
          ? value.equals(Integer.toString((Character) found))
          : found instanceof Float || found instanceof Double
              ? ((Number) found).doubleValue() == fraction(value)
              : value.equals(Objects.toString(found, null));
    } catch (ReflectiveOperationException | RuntimeException e) {
      return false;
    }
  }

  /** A getter with neither a setter nor a field of its name is left as it is. */
  void putIn(Object root) throws ReflectiveOperationException {
    Object holder = holderIn(root);
    String step = lastStep();
    if (holder == null) {
      return;
    }
    if (step.startsWith("[")) {
      if (indexIn(step) < Array.getLength(holder)) {
        Array.set(holder, indexIn(step), parse(value, holder.getClass().getComponentType()));
      }
    } else if (step.endsWith("()")) {
      setProperty(holder, step.replaceAll("^(get|is)|\\(\\)$", ""));
    } else {
      setField(holder, fieldOf(holder.getClass(), step));
    }
  }

  private void setProperty(Object holder, String property) throws ReflectiveOperationException {
    Class<?> read = holder.getClass().getMethod(lastStep().replace("()", "")).getReturnType();
    Optional<Method> setter =
        Arrays.stream(holder.getClass().getMethods())
            .filter(
                each -> each.getName().equals("set" + property) && each.getParameterCount() == 1)
            .filter(each -> each.getParameterTypes()[0].isAssignableFrom(read))
            .min(Comparator.comparing(Method::toString));
    if (setter.isPresent() && Members.open(setter.get())) {
      setter.get().invoke(holder, parse(value, setter.get().getParameterTypes()[0]));
      return;
    }
    try {
      setField(holder, fieldOf(holder.getClass(), "m" + property));
    } catch (NoSuchFieldException e) {
      // It is computed, so the call takes another path.
    }
  }

  private void setField(Object holder, Field field) throws IllegalAccessException {
    Object parsed = parse(value, field.getType());
    if (parsed != null) {
      field.set(holder, parsed);
    }
  }

  private Object holderIn(Object root) throws ReflectiveOperationException {
    Object holder = root;
    for (int i = 0; i < steps.size() - 1 && holder != null; i++) {
      holder = read(holder, steps.get(i));
    }
    return holder;
  }

  private static Object read(Object holder, String step) throws ReflectiveOperationException {
    if (step.startsWith("[")) {
      return indexIn(step) < Array.getLength(holder) ? Array.get(holder, indexIn(step)) : null;
    }
    if (!step.endsWith("()")) {
      return fieldOf(holder.getClass(), step).get(holder);
    }
    Method getter = holder.getClass().getMethod(step.replace("()", ""));
    Members.open(getter);
    return getter.invoke(holder);
  }

  private static int indexIn(String step) {
    return Integer.parseInt(step.substring(1, step.length() - 1));
  }
}
