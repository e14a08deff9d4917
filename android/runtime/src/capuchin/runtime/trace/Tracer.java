package capuchin.runtime.trace;

import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import android.view.MotionEvent;
import capuchin.hidden.ClassOrigin;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.objectweb.asm.util.Printer;

/**
 * Runs beside the traced methods from the first symbolic input until the next install, and does
 * with terms what they do with values. {@link Hooks} names its methods.
 */
final class Tracer {
  final HeapShadows heap = new HeapShadows();
  final Path path = new Path();
  final TouchHistory touches = new TouchHistory();
  final Summaries summaries = new Summaries(heap, touches);

  private final TracedMethods traced;
  private final List<Operand> given = new ArrayList<>();

  /** On their way to, and from, the method with that key. */
  private List<Operand> arguments = List.of();

  private String callee;
  private Term returned;
  private String returner;

  /** It reads a text by the methods that it watches. */
  private boolean isReading;

  Tracer(TracedMethods traced) {
    this.traced = traced;
  }

  synchronized void operand(Object value, Term shadow) {
    Term term = shadow != null ? shadow : boundTo(value);
    given.add(new Operand(value, term != null ? term : constantOf(value)));
  }

  synchronized Term compute(Object result, Site site) {
    String name = Printer.OPCODES[site.opcode()].toLowerCase(Locale.ROOT);
    return Term.of(name, result, take().stream().map(Operand::term).toArray(Term[]::new));
  }

  synchronized void branch(Site site) {
    List<Operand> operands = take();
    Term first = operands.getFirst().term();
    Term last = operands.getLast().term();
    int opcode = site.opcode();
    if (opcode == IDIV || opcode == IREM) {
      compare(site, last, Term.constant(0), false);
    } else if (opcode >= IFEQ && opcode <= IF_ICMPLE) {
      Term second = opcode >= IF_ICMPEQ ? last : Term.constant(0);
      // The opcodes come in pairs of opposites: equal, less, greater.
      int pair = (opcode - IFEQ) % 6 / 2;
      compare(site, pair == 2 ? second : first, pair == 2 ? first : second, pair > 0);
    } else {
      for (int key : site.keys()) {
        if (compare(site, first, Term.constant(key), false)) {
          break;
        }
      }
      if (site.keys().isEmpty() && operands.size() == 2) {
        pinIndex(site, operands.getFirst().value(), last);
      }
    }
  }

  synchronized Term load(Object value, Site site) {
    List<Operand> operands = take();
    Object holder = site.opcode() == GETSTATIC ? null : operands.getFirst().value();
    return heap.read(
        holder, site.member() == null ? operands.get(1).value() : site.member().key(), value);
  }

  synchronized void store(Site site) {
    List<Operand> operands = take();
    Object holder = site.opcode() == PUTSTATIC ? null : operands.getFirst().value();
    Operand stored = operands.getLast();
    boolean isElement = site.member() == null;
    heap.write(holder, isElement ? operands.get(1).value() : site.member().key(), stored.term());
    if (stored.term().isSymbolic() || heap.carries(stored.value())) {
      for (Site.Member field : isElement ? site.arrays() : List.of(site.member())) {
        traced.wantReaders(site.host(), field);
      }
      if (ClassOrigin.isApp(site.host())) {
        path.noteStore();
      }
    }
  }

  synchronized void call(Site site) {
    arguments = take();
    callee = site.member().key();
    returned = null;
    if (arguments.stream()
        .anyMatch(each -> each.term().isSymbolic() || heap.carries(each.value()))) {
      traced.wantCallee(site, arguments.getFirst().value());
    }
  }

  /** The index counts from the last, so that a receiver makes no difference. */
  synchronized Term parameter(Object value, int index, Site site) {
    boolean isPassed = site.member().key().equals(callee) && index < arguments.size();
    Term term = isPassed ? arguments.get(arguments.size() - 1 - index).term() : null;
    return term != null && term.isSymbolic() ? term.ifStill(value) : null;
  }

  synchronized void entered() {
    callee = null;
  }

  synchronized void leave(Site site) {
    Operand result = take().getFirst();
    returned = result.term().isSymbolic() ? result.term() : null;
    returner = site.member().key();
    if (returned != null || heap.carries(result.value())) {
      traced.wantCaller(1);
    }
  }

  synchronized Term result(Object value, Site site) {
    Term term = returned;
    returned = null;
    return term != null && site.member().key().equals(returner) ? term.ifStill(value) : null;
  }

  synchronized Term summarise(Object result, Site site) {
    List<Operand> operands = take();
    if (Summaries.takesIndex(site.member())) {
      path.decide(site.id(), ClassOrigin.isApp(site.host()), operands.get(1).term(), true);
      return null;
    }
    return summaries.of(site.member(), operands, result);
  }

  synchronized void source(Object input) {
    if (input instanceof MotionEvent event) {
      if (touches.has(event)) {
        traced.wantCaller(1);
      }
    } else if (boundTo(input) != null) {
      traced.wantCaller(3); // through TextUtils or String.valueOf
    }
  }

  private boolean compare(Site site, Term left, Term right, boolean isLess) {
    int order = ((Integer) left.value()).compareTo((Integer) right.value());
    boolean holds = isLess ? order < 0 : order == 0;
    if (left.isSymbolic() || right.isSymbolic()) {
      Term test = Term.of(isLess ? "less" : "equal", holds ? 1 : 0, left, right);
      path.decide(site.id(), ClassOrigin.isApp(site.host()), test, false);
    }
    return holds;
  }

  /** Each element is a path of its own, and so is each side that the index may fall off. */
  private void pinIndex(Site site, Object array, Term index) {
    if (array != null
        && !compare(site, index, Term.constant(0), true)
        && compare(site, index, Term.constant(Array.getLength(array)), true)) {
      path.decide(site.id(), ClassOrigin.isApp(site.host()), index, true);
    }
  }

  private Term boundTo(Object value) {
    if (isReading) {
      return null;
    }
    isReading = true;
    try {
      return heap.boundTo(value);
    } finally {
      isReading = false;
    }
  }

  private static Term constantOf(Object value) {
    return Term.constant(Term.isValue(value) ? value : null);
  }

  private List<Operand> take() {
    List<Operand> taken = List.copyOf(given);
    given.clear();
    return taken;
  }
}
