package capuchin.runtime.trace;

import java.util.List;
import java.util.Objects;

/**
 * How a value was computed from the inputs. The engine gives the operations their meaning.
 *
 * <p>The value is an Integer, Long, Float, Double or String. Equal hashes mean equal computations.
 */
record Term(String operation, List<Term> operands, Object value, int size, long hash) {
  /** As a tree. A value that took more to compute is concrete from there on. */
  private static final int MAX_SIZE = 300;

  static Term constant(Object value) {
    long type = value == null ? 0 : value.getClass().getName().hashCode();
    return new Term("", List.of(), value, 1, (type << Integer.SIZE) + Objects.hashCode(value));
  }

  /** Null if it would be too large. */
  static Term of(String operation, Object value, Term... operands) {
    int size = 1;
    long hash = operation.hashCode();
    for (Term operand : operands) {
      size += operand.size;
      hash = Long.rotateLeft(hash * 0x9e3779b97f4a7c15L, 29) + operand.hash;
    }
    return size > MAX_SIZE ? null : new Term(operation, List.of(operands), value, size, hash);
  }

  static boolean isValue(Object value) {
    return value instanceof Integer
        || value instanceof Long
        || value instanceof Float
        || value instanceof Double
        || value instanceof String;
  }

  boolean isSymbolic() {
    return !operation.isEmpty();
  }

  /** Itself, unless code that is not traced has put another value in its place. Else null. */
  Term ifStill(Object now) {
    return value.equals(now) ? this : null;
  }
}
