package capuchin.runtime.linked;

import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;

/** Called by the framework's native methods that nothing implements here. */
public final class NativeCalls {
  private static final boolean TRACE = Boolean.getBoolean("capuchin.trace");

  private NativeCalls() {}

  /** One that an app notices the lack of. */
  public static void unavailable(String owner, String method) {
    Limits.record(LimitKind.FRAMEWORK_NATIVE_CODE, owner);
  }

  /** One that only tunes, traces or composes surfaces. */
  public static void ignored(String owner, String method) {
    if (TRACE) {
      System.err.println("ignored: " + owner + "." + method);
    }
  }
}
