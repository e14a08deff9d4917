package capuchin.runtime;

import capuchin.jvm.limits.LimitKind;
import capuchin.protocol.Crash;
import capuchin.protocol.Violation;
import java.util.ArrayList;
import java.util.List;

/** Collects what the app does wrong without crashing, for the next response to the engine. */
public final class Violations {
  private static final List<Violation> pending = new ArrayList<>();

  private Violations() {}

  /**
   * Reports a violation at the calling thread's stack. It does not end the process.
   *
   * @param kind the finding kind's name in report.json
   * @param title stands where a crash has its exception's class
   * @param withoutApp what it counts as if no frame is the app's
   */
  public static synchronized void report(
      String kind, String title, String message, LimitKind withoutApp) {
    Crash body = CrashReports.describeCall(title, message, withoutApp);
    pending.add(Violation.newBuilder().setKind(kind).setBody(body).build());
  }

  /** Returns those reported since the last call, oldest first. */
  static synchronized List<Violation> drain() {
    List<Violation> drained = List.copyOf(pending);
    pending.clear();
    return drained;
  }
}
