package capuchin.runtime;

import capuchin.protocol.Crash;
import capuchin.protocol.Violation;
import java.util.ArrayList;
import java.util.List;

/** Collects what the app does wrong without crashing, for the next response to the engine. */
final class Violations {
  private static final List<Violation> pending = new ArrayList<>();

  private Violations() {}

  /**
   * {@code kind} is the finding kind's name in report.json. {@link CrashReports#describeCall} makes
   * the body. Reporting does not end the process.
   */
  static synchronized void report(String kind, Crash body) {
    pending.add(Violation.newBuilder().setKind(kind).setBody(body).build());
  }

  /** Returns those reported since the last call, oldest first. */
  static synchronized List<Violation> drain() {
    List<Violation> drained = List.copyOf(pending);
    pending.clear();
    return drained;
  }
}
