package capuchin.runtime.trace;

import android.graphics.Matrix;
import android.graphics.Rect;
import android.graphics.RectF;
import android.view.MotionEvent;
import android.view.View;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The methods that are not traced inside: native ones, Java's library, and hit tests, whose four
 * comparisons would make four paths of one miss.
 */
record Summaries(HeapShadows heap, TouchHistory touches) {
  private static final Pattern SUMMARISED =
      Pattern.compile(
          "(java/lang/((Strict)?Math|String|CharSequence|Integer|Long|Float|Double|Character|Number)"
              + "|android/text/(Editable|TextUtils)|android/util/FloatMath)\\.[a-z].*"
              + "|java/(lang/Object|util/Objects)\\.(equals|toString)\\(.*"
              + "|android/view/MotionEvent\\.get(Raw)?[XY](DispatchLocation)?\\(.*"
              + "|android/graphics/RectF?\\.contains\\(..\\)Z"
              + "|android/graphics/Matrix\\.mapPoints\\((\\[F)+\\)V"
              + "|android/(view|widget)/.*\\.pointInView\\(F+\\)Z");

  private static final Pattern INDEXED =
      Pattern.compile("(java/util/(List|ArrayList|Vector)|android/util/SparseArray)\\.get\\(I.*");

  static boolean has(Site.Member method) {
    return SUMMARISED.matcher(method.owner() + "." + method.key()).matches() || takesIndex(method);
  }

  static boolean takesIndex(Site.Member method) {
    return method.name().equals("get")
        && INDEXED.matcher(method.owner() + "." + method.key()).matches();
  }

  /** The shadow of a primitive result. One that is an object is bound to its term. */
  Term of(Site.Member method, List<Operand> operands, Object result) {
    Object receiver = operands.isEmpty() ? null : operands.getFirst().value();
    if (receiver instanceof MotionEvent event && result instanceof Float value) {
      return touches.coordinate(event, method.name().contains("X"), value);
    }
    if (receiver instanceof Matrix matrix && method.name().equals("mapPoints")) {
      map(matrix, (float[]) operands.getLast().value(), (float[]) operands.get(1).value());
      return null;
    }
    if (!Term.isValue(result)
        || operands.stream().noneMatch(each -> each.term().isSymbolic())
            && !heap.carries(receiver)) {
      return null;
    }
    Term[] terms = operands.stream().map(Operand::term).toArray(Term[]::new);
    if (method.name().equals("pointInView") && receiver instanceof View view) {
      float slop = terms.length > 3 ? (Float) terms[3].value() : 0;
      RectF area = new RectF(-slop, -slop, view.getWidth() + slop, view.getHeight() + slop);
      return inside(area, terms[1], terms[2], result);
    }
    if (method.name().equals("contains") && Scope.isShape(method.owner())) {
      return inside(receiver, terms[1], terms[2], result);
    }
    if (operands.stream().anyMatch(each -> each.term().value() == null)) {
      return null;
    }
    Term term = Term.of(method.name(), result, terms);
    if (term != null && method.descriptor().endsWith(";") && isOwnObject(result, operands)) {
      heap.bind(result, term);
    }
    return term;
  }

  /** For a Rect or a RectF. */
  Term inside(Object area, Term x, Term y, Object result) {
    Object[] sides = sidesOf(area);
    String type = area instanceof Rect ? "I" : "F";
    return Term.of(
        "inside",
        result,
        x,
        y,
        cell(area, "left" + type, sides[0]),
        cell(area, "top" + type, sides[1]),
        cell(area, "right" + type, sides[2]),
        cell(area, "bottom" + type, sides[3]));
  }

  private static Object[] sidesOf(Object area) {
    if (area instanceof Rect rect) {
      return new Object[] {rect.left, rect.top, rect.right, rect.bottom};
    }
    RectF rect = (RectF) area;
    return new Object[] {rect.left, rect.top, rect.right, rect.bottom};
  }

  private Term cell(Object holder, Object key, Object value) {
    Term term = heap.read(holder, key, value);
    return term != null ? term : Term.constant(value);
  }

  /** The points have been mapped by now, perhaps in place. */
  private void map(Matrix matrix, float[] from, float[] to) {
    float[] m = new float[9];
    matrix.getValues(m);
    for (int i = 0; i + 1 < from.length; i += 2) {
      Term x = heap.lastWritten(from, i);
      Term y = heap.lastWritten(from, i + 1);
      if (x != null && y != null) {
        heap.write(to, i, affine(to[i], x, m[0], y, m[1], m[2]));
        heap.write(to, i + 1, affine(to[i + 1], x, m[3], y, m[4], m[5]));
      }
    }
  }

  private static Term affine(float value, Term x, float byX, Term y, float byY, float offset) {
    Term term =
        Term.of(
            "affine", value, x, Term.constant(byX), y, Term.constant(byY), Term.constant(offset));
    return term != null ? term : Term.constant(value);
  }

  /** Small boxes and the empty text are shared with all other code. */
  private static boolean isOwnObject(Object result, List<Operand> operands) {
    if (operands.stream().anyMatch(each -> each.value() == result)) {
      return false;
    }
    return switch (result) {
      case Integer whole -> whole != whole.byteValue();
      case Long whole -> whole != whole.byteValue();
      case String text -> (Object) text != "";
      default -> true;
    };
  }
}
