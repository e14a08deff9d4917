package capuchin.agent.calls;

import android.app.Activity;
import android.content.Context;
import android.view.View;
import capuchin.hidden.ClassCache;
import capuchin.hidden.ClassOrigin;
import capuchin.hidden.Members;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The objects that some roots lead to, the nearest first. Finding them runs none of their code. */
public final class Heap {
  private static final int MAX_OBJECTS = 100_000;

  /** A list of text watchers is the furthest that a view keeps a listener. */
  private static final int LISTENER_DEPTH = 3;

  /** The fields of these lead to none of the app's objects, or to those of every screen. */
  private static final Pattern DEAD_END =
      Pattern.compile(
          "(java\\.(?!util\\.)|jdk\\.|sun\\.|capuchin\\.|org\\.robolectric\\.|dalvik\\."
              + "|android\\.(graphics|content\\.(res|pm)|icu|database\\.sqlite|text\\.[A-Za-z]*Layout)\\b"
              + "|android\\.(app\\.ActivityThread|os\\.Looper|os\\.MessageQueue|view\\.Choreographer)$).*");

  private static final class Fields {
    final List<Field> instance = new ArrayList<>();
    final List<Field> statics = new ArrayList<>();
  }

  private static final ClassCache<Fields> FIELDS = new ClassCache<>(Heap::fieldsOf);

  private final List<Object> objects = new ArrayList<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(1 << 13));
  private final Activity front;

  /** No activity but {@code front}, which may be null, is entered. */
  public Heap(Activity front, Collection<?> roots, List<Class<?>> initialised) {
    this.front = front;
    add(front);
    roots.forEach(this::add);
    for (Class<?> type : initialised) {
      FIELDS.get(type).statics.forEach(field -> add(read(field, null)));
    }
    for (int next = 0; next < objects.size(); next++) {
      forEachPart(objects.get(next), (declared, part) -> add(part));
    }
  }

  public List<Object> all() {
    return objects;
  }

  public List<Object> instancesOf(Class<?> type) {
    return objects.stream().filter(type::isInstance).collect(Collectors.toList());
  }

  /** Shows each of the app's listeners on the view, with its interface, or else with null. */
  public static void forEachListener(View view, BiConsumer<Class<?>, Object> visit) {
    visitListeners(view, LISTENER_DEPTH, visit);
  }

  private static void visitListeners(Object holder, int depth, BiConsumer<Class<?>, Object> visit) {
    forEachPart(
        holder,
        (declared, part) -> {
          String name = part.getClass().getName();
          boolean isElement = declared == null;
          if (ClassOrigin.isApp(part.getClass()) && !(part instanceof Object[])) {
            if (isElement ? !(part instanceof View) : declared.isInterface()) {
              visit.accept(declared, part);
            }
          } else if (depth > 1
              && !(part instanceof View || part instanceof Context)
              && (name.endsWith("ListenerInfo")
                  || part instanceof List
                  || part instanceof Object[])) {
            visitListeners(part, depth - 1, visit);
          }
        });
  }

  private void add(Object object) {
    boolean isPlain = object == null || object instanceof String || object instanceof Number;
    if (!isPlain
        && (object == front || !(object instanceof Activity))
        && objects.size() < MAX_OBJECTS
        && seen.add(object)) {
      objects.add(object);
    }
  }

  /** With the field's type; null for an element of an array. */
  private static void forEachPart(Object object, BiConsumer<Class<?>, Object> visit) {
    if (object instanceof Object[]) {
      for (Object element : (Object[]) object) {
        if (element != null) {
          visit.accept(null, element);
        }
      }
      return;
    }
    for (Field field : FIELDS.get(object.getClass()).instance) {
      Object part = read(field, object);
      if (part != null) {
        visit.accept(field.getType(), part);
      }
    }
  }

  private static Object read(Field field, Object object) {
    try {
      return field.get(object);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("cannot read " + field, e);
    }
  }

  private static Fields fieldsOf(Class<?> type) {
    Fields fields = new Fields();
    if (!ClassOrigin.isApp(type) && DEAD_END.matcher(type.getName()).matches()) {
      return fields;
    }
    try {
      for (Field field : type.getDeclaredFields()) {
        Class<?> held = field.getType();
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        boolean isPlain =
            held.isPrimitive()
                || held == String.class
                || (held.isArray() && held.getComponentType().isPrimitive());
        if (!isPlain && (!isStatic || ClassOrigin.isApp(type)) && Members.open(field)) {
          (isStatic ? fields.statics : fields.instance).add(field);
        }
      }
    } catch (NoClassDefFoundError e) {
      // Apps do name classes that they lack. Reflection then shows none of the fields.
    }
    if (type.getSuperclass() != null) {
      fields.instance.addAll(FIELDS.get(type.getSuperclass()).instance);
    }
    return fields;
  }
}
