package capuchin.runtime.trace;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * What traced methods call. A <i>shadow</i> is the {@link Term} of a value, or null if the value is
 * concrete. An instruction first gives each of its operands, and then says what it does with them.
 */
public final class Hooks {
  /** Traced methods call nothing here while it is false, unless they hold a shadow. */
  public static boolean active;

  private static final List<Site> SITES = new CopyOnWriteArrayList<>();
  private static Tracer tracer;

  private Hooks() {}

  /** No thread of the app may be running. */
  static void use(Tracer next) {
    tracer = next;
    active = next != null;
  }

  /** They are numbered from {@link #nextSite}. */
  static void register(List<Site> sites) {
    SITES.addAll(sites);
  }

  static int nextSite() {
    return SITES.size();
  }

  public static void operand(Object value, Object shadow) {
    tracer.operand(value, (Term) shadow);
  }

  public static Object compute(Object result, int site) {
    return tracer.compute(result, SITES.get(site));
  }

  public static void branch(int site) {
    tracer.branch(SITES.get(site));
  }

  public static Object load(Object value, int site) {
    return tracer.load(value, SITES.get(site));
  }

  public static void store(int site) {
    tracer.store(SITES.get(site));
  }

  public static void call(int site) {
    tracer.call(SITES.get(site));
  }

  public static Object result(Object value, int site) {
    return tracer.result(value, SITES.get(site));
  }

  public static Object summarise(Object result, int site) {
    return tracer.summarise(result, SITES.get(site));
  }

  public static Object parameter(Object value, int index, int site) {
    return tracer.parameter(value, index, SITES.get(site));
  }

  public static void entered() {
    tracer.entered();
  }

  public static void leave(int site) {
    tracer.leave(SITES.get(site));
  }

  /** Starts each method by which code reads an input. */
  public static void source(Object input) {
    if (active) {
      tracer.source(input);
    }
  }
}
