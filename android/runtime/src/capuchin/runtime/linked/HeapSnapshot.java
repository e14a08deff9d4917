package capuchin.runtime.linked;

import android.content.Context;
import android.os.Handler;
import android.os.Looper;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Records the fields of objects, and of all that they lead to, and can put them back. */
final class HeapSnapshot {
  /** The framework's plain objects, and the JDK's collections, executors and locks. */
  private static final Pattern RECORDED =
      Pattern.compile(
          "(android\\.(?!graphics\\.|icu\\.|content\\.res\\.(Res|As|Apk)|os\\.(Parcel|Message)$)|com\\.android\\.(internal|okhttp)\\.|libcore\\.net\\.|org\\.robolectric\\.shadows\\.).*"
              + "|java\\.util\\.(concurrent\\..*|[A-Za-z]*(Map|Set|List|Deque|Queue|Vector|Stack|table)(\\$.*)?|Collections\\$.*)");

  private static final ClassValue<Field[]> FIELDS =
      new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          return fieldsOf(type);
        }
      };

  private record Saved(Object object, Field[] fields, Object[] values) {}

  private record SavedArray(Object[] array, Object[] content) {}

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Saved> objects = new ArrayList<>();
  private final List<SavedArray> arrays = new ArrayList<>();

  void add(Object root) throws IllegalAccessException {
    Deque<Object> pending = new ArrayDeque<>();
    if (root instanceof Object[] array && seen.add(array)) {
      arrays.add(new SavedArray(array, array.clone()));
    }
    enqueue(root, pending);
    while (!pending.isEmpty()) {
      Object object = pending.pop();
      Field[] fields = FIELDS.get(object.getClass());
      Object[] values = new Object[fields.length];
      for (int i = 0; i < fields.length; i++) {
        values[i] = copyIfArray(fields[i].get(object));
        enqueue(values[i], pending);
      }
      objects.add(new Saved(object, fields, values));
    }
  }

  void restore() {
    for (SavedArray saved : arrays) {
      System.arraycopy(saved.content(), 0, saved.array(), 0, saved.content().length);
    }
    try {
      for (Saved saved : objects) {
        for (int i = 0; i < saved.fields().length; i++) {
          // A field gets a copy, since its old array may have been recycled to another owner.
          saved.fields()[i].set(saved.object(), copyIfArray(saved.values()[i]));
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("cannot restore the framework's state", e);
    }
  }

  private void enqueue(Object value, Deque<Object> pending) {
    if (value instanceof Object[] array) {
      for (Object element : array) {
        enqueue(element, pending);
      }
    } else if (value != null && FIELDS.get(value.getClass()).length > 0 && seen.add(value)) {
      pending.push(value);
    }
  }

  private static Object copyIfArray(Object value) {
    int length = value != null && value.getClass().isArray() ? Array.getLength(value) : 0;
    if (length == 0) {
      return value;
    }
    Object copy = Array.newInstance(value.getClass().getComponentType(), length);
    System.arraycopy(value, 0, copy, 0, length);
    return copy;
  }

  /** None for a class whose objects are left alone. */
  private static Field[] fieldsOf(Class<?> type) {
    boolean belongsToProcess =
        Context.class.isAssignableFrom(type)
            || Handler.class.isAssignableFrom(type)
            || type == Looper.class
            || Thread.class.isAssignableFrom(type);
    if (belongsToProcess && Boolean.getBoolean("capuchin.trace")) {
      new Throwable("a static initialiser holds " + type).printStackTrace();
    }
    if (belongsToProcess
        || type.isHidden()
        || type.isRecord()
        || type.isEnum()
        || Reference.class.isAssignableFrom(type)
        || !RECORDED.matcher(type.getName()).matches()) {
      return new Field[0];
    }
    List<Field> fields = new ArrayList<>();
    for (Class<?> part = type; part != null; part = part.getSuperclass()) {
      for (Field field : part.getDeclaredFields()) {
        boolean constant =
            Modifier.isFinal(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class);
        if (!Modifier.isStatic(field.getModifiers()) && !constant && field.trySetAccessible()) {
          fields.add(field);
        }
      }
    }
    return fields.toArray(Field[]::new);
  }
}
