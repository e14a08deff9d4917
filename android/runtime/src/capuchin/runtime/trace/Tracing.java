package capuchin.runtime.trace;

import android.graphics.Point;
import android.graphics.Rect;
import android.os.SystemClock;
import android.text.SpannableStringBuilder;
import android.view.MotionEvent;
import android.view.View;
import android.widget.TextView;
import capuchin.jvm.boot.Agent;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.protocol.Record;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.UnmodifiableClassException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.objectweb.asm.LimitExceededException;

/**
 * Shadow execution, as the driver sees it. No class is changed before the first symbolic input.
 *
 * <p>An input that gets to a method that is not traced is concrete from there on, and the record
 * says so. The method is traced from the next install on.
 */
public final class Tracing {
  private static final Set<String> COORDINATES =
      Set.of(
          "getX()F",
          "getY()F",
          "getX(I)F",
          "getY(I)F",
          "getRawX()F",
          "getRawY()F",
          "getRawX(I)F",
          "getRawY(I)F",
          "getXDispatchLocation(I)F",
          "getYDispatchLocation(I)F");

  private static final Set<String> LETTERS =
      Set.of("toString()Ljava/lang/String;", "length()I", "charAt(I)C");

  private static final long WINDOW_SITE = 0;

  private final TracedMethods traced;
  private boolean hasSources;
  private Tracer tracer;

  /** The number of the event that is being traced, else 0. */
  private int event;

  public Tracing(Classes app) {
    traced = new TracedMethods(app);
  }

  /** For a fresh install, while the app has no process. */
  public void restart() {
    tracer = null;
    event = 0;
    Hooks.use(null);
    traced
        .drainChanged()
        .forEach(
            (type, methods) ->
                replace(type, () -> ClassWeaver.traced(type, traced.bytesOf(type), methods)));
  }

  /** The inputs until the next call of {@link #end} are symbolic, and carry that number. */
  public void begin(int number) {
    if (!hasSources) {
      hasSources = true;
      addSources(MotionEvent.class, COORDINATES);
      addSources(SpannableStringBuilder.class, LETTERS);
    }
    if (tracer == null) {
      tracer = new Tracer(traced);
      Hooks.use(tracer);
    }
    event = number;
  }

  /** The finger is at the place of its gesture's {@code frame}, counted from 0. */
  public void touch(int frame, Point point) {
    if (event > 0) {
      Term x = input("x", point.x, frame);
      tracer.touches.add(
          new TouchHistory.Touch(SystemClock.uptimeMillis(), x, input("y", point.y, frame)));
    }
  }

  /** The gesture goes to the first of these windows that it begins in. */
  public void chooseWindow(Supplier<List<Rect>> frames, Point point) {
    for (Rect frame : event > 0 ? frames.get() : List.<Rect>of()) {
      boolean isHit = frame.contains(point.x, point.y);
      Term x = input("x", point.x, 0);
      Term test = tracer.summaries.inside(frame, x, input("y", point.y, 0), isHit ? 1 : 0);
      tracer.path.decide(WINDOW_SITE, false, test, false);
      if (isHit) {
        break;
      }
    }
  }

  /** The text is about to be typed into what has the focus below {@code root}. */
  public void type(View root, String text) {
    if (event > 0
        && root.findFocus() instanceof TextView field
        && field.getEditableText() != null) {
      tracer.heap.bind(field.getEditableText(), input("text", text, 0));
    }
  }

  public Record.Builder end() {
    event = 0;
    return tracer.path.drain().setIncomplete(traced.hasGrown());
  }

  private Term input(String kind, Object value, int frame) {
    return Term.of(kind, value, Term.constant(event), Term.constant(frame));
  }

  private void addSources(Class<?> type, Set<String> methods) {
    replace(type, () -> ClassWeaver.withSources(type, traced.bytesOf(type), methods));
  }

  /**
   * Android accepts code that the JVM's verifier does not, and ASM refuses what grows too large.
   */
  private static void replace(Class<?> type, Supplier<byte[]> woven) {
    try {
      Agent.redefine(new ClassDefinition(type, woven.get()));
    } catch (LinkageError
        | IndexOutOfBoundsException
        | LimitExceededException
        | ClassNotFoundException
        | UnmodifiableClassException e) {
      System.err.println("Cannot trace " + type.getName() + ": " + e);
      Limits.count(LimitKind.UNTRACED_CLASS, type.getName());
    }
  }
}
