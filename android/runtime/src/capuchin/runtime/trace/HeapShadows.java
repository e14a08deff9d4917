package capuchin.runtime.trace;

import android.text.Editable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The shadows of fields and elements, and of texts and boxes. Objects are found by comparing, since
 * to hash one would change the hashes that the app sees.
 */
final class HeapShadows {
  private static final int MAX_OBJECTS = 128;

  /** The key of an object's own value. */
  private static final String ITSELF = "";

  private record Cells(Object holder, Map<Object, Term> terms) {}

  /** The latest last. */
  private final List<Cells> all = new ArrayList<>();

  /** The holder of a static field is null. The key is a field's, or an index. */
  Term read(Object holder, Object key, Object value) {
    Term term = lastWritten(holder, key);
    return term == null ? null : term.ifStill(value);
  }

  Term lastWritten(Object holder, Object key) {
    Cells cells = find(holder);
    return cells == null ? null : cells.terms.get(key);
  }

  void write(Object holder, Object key, Term term) {
    Cells cells = find(holder);
    if (term.isSymbolic()) {
      (cells == null ? add(holder) : cells).terms.put(key, term);
    } else if (cells != null && cells.terms.remove(key) != null && cells.terms.isEmpty()) {
      all.removeIf(each -> each == cells);
    }
  }

  void bind(Object object, Term term) {
    write(object, ITSELF, term);
  }

  /** Null unless it is a text or a box that an input has gone into. */
  Term boundTo(Object object) {
    Term term = object == null ? null : lastWritten(object, ITSELF);
    return term == null || !(object instanceof Editable) ? term : term.ifStill(object.toString());
  }

  /** Whether it is an array or a shape with a symbolic part. */
  boolean carries(Object object) {
    return object != null
        && find(object) != null
        && (object.getClass().isArray() || Scope.isShape(object.getClass().getName()));
  }

  private Cells find(Object holder) {
    for (int i = all.size() - 1; i >= 0; i--) {
      if (all.get(i).holder == holder) {
        return all.get(i);
      }
    }
    return null;
  }

  private Cells add(Object holder) {
    if (all.size() == MAX_OBJECTS) {
      // The first tend to be the inputs, and the objects that outlast the event.
      all.remove(MAX_OBJECTS / 2);
    }
    all.add(new Cells(holder, new HashMap<>()));
    return all.getLast();
  }
}
