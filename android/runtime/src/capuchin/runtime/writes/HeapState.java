package capuchin.runtime.writes;

import capuchin.runtime.writes.Layout.Slot;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The fields of all that some roots lead to. A new object can only be reached through one of those,
 * so they alone tell what has been written since.
 */
final class HeapState {
  private static final int MAX_OBJECTS = 300_000;

  /** {@code via} names the field that led to it. Behind an ignored field, only the app's count. */
  private record Visit(Object object, List<Slot> slots, String via, boolean counts) {}

  private record Elements(Object array, Object copy, String via) {}

  private final Map<Object, Boolean> counted = new IdentityHashMap<>(1 << 13);
  private final Deque<Visit> pending = new ArrayDeque<>();
  private final List<Visit> visits = new ArrayList<>();
  private final List<Elements> arrays = new ArrayList<>();
  private final List<Object> references = new ArrayList<>(1 << 15);
  private long[] primitives = new long[1 << 15];
  private int primitiveCount;

  HeapState(Collection<?> roots, List<Class<?>> initialised) {
    roots.forEach(root -> add(root, "a root", true));
    for (Class<?> type : initialised) {
      Layout layout = Layout.of(type);
      pending.add(new Visit(layout.staticBase(), layout.statics(), type.getName(), true));
    }
    while (!pending.isEmpty()) {
      Visit visit = pending.remove();
      if (visit.slots == null) {
        readElements(visit);
      } else {
        readFields(visit);
      }
    }
  }

  /** All elements of an array are one field. */
  void addChanges(Set<String> written) {
    if (counted.size() >= MAX_OBJECTS) {
      written.add("a heap that is too large to compare");
    }
    int primitive = 0;
    int reference = 0;
    for (Visit visit : visits) {
      for (Slot slot : visit.slots) {
        boolean isChanged =
            counts(slot, visit)
                && (slot.bytes() > 0
                    ? primitives[primitive++] != slot.bitsIn(visit.object)
                    : !isSame(references.get(reference++), slot.referenceIn(visit.object)));
        if (isChanged) {
          written.add(nameOf(slot, visit));
        }
      }
    }
    for (Elements each : arrays) {
      if (!hasSameElements(each.copy, each.array)) {
        written.add(each.via + "[]");
      }
    }
  }

  private void readFields(Visit visit) {
    visits.add(visit);
    for (Slot slot : visit.slots) {
      boolean counts = counts(slot, visit);
      if (slot.bytes() == 0) {
        Object part = slot.referenceIn(visit.object);
        add(part, nameOf(slot, visit), counts);
        if (counts) {
          references.add(part);
        }
      } else if (counts) {
        if (primitiveCount == primitives.length) {
          primitives = Arrays.copyOf(primitives, 2 * primitiveCount);
        }
        primitives[primitiveCount++] = slot.bitsIn(visit.object);
      }
    }
  }

  private void readElements(Visit visit) {
    if (visit.counts) {
      int length = Array.getLength(visit.object);
      Object copy = Array.newInstance(visit.object.getClass().getComponentType(), length);
      System.arraycopy(visit.object, 0, copy, 0, length);
      arrays.add(new Elements(visit.object, copy, visit.via));
    }
    if (visit.object instanceof Object[] parts) {
      for (Object part : parts) {
        add(part, visit.via, visit.counts);
      }
    }
  }

  private void add(Object object, String via, boolean counts) {
    if (object == null || object instanceof String || counted.size() >= MAX_OBJECTS) {
      return;
    }
    List<Slot> slots = object.getClass().isArray() ? null : Layout.of(object.getClass()).instance();
    if (slots != null && slots.isEmpty()) {
      return;
    }
    Boolean before = counted.get(object);
    if (before == null || counts && !before) {
      counted.put(object, counts);
      Visit visit = new Visit(object, slots, via, counts);
      // Those that count come first, so that few are visited twice.
      if (counts) {
        pending.addFirst(visit);
      } else {
        pending.addLast(visit);
      }
    }
  }

  private static boolean counts(Slot slot, Visit visit) {
    return slot.isApps() || visit.counts && !slot.isIgnored();
  }

  private static String nameOf(Slot slot, Visit visit) {
    return slot.name() != null ? slot.name() : visit.via;
  }

  /** None of the app's {@code equals} may run. */
  private static boolean isSame(Object before, Object now) {
    return before == now
        || (before instanceof String || before instanceof Integer) && before.equals(now);
  }

  private static boolean hasSameElements(Object before, Object now) {
    if (before instanceof Object[] parts) {
      for (int i = 0; i < parts.length; i++) {
        if (!isSame(parts[i], ((Object[]) now)[i])) {
          return false;
        }
      }
      return true;
    }
    return Objects.deepEquals(before, now);
  }
}
