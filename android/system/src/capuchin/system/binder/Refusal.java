package capuchin.system.binder;

import java.util.Arrays;

/**
 * Marks an exception that Android would throw too. Any other exception that starts in the runtime's
 * code counts as the runtime's own fault, and never as a finding.
 */
public final class Refusal {
  private Refusal() {}

  /** Makes {@code exception} start at the caller of the system, as it does on a phone. */
  public static <T extends Throwable> T of(T exception) {
    exception.setStackTrace(
        Arrays.stream(exception.getStackTrace())
            .dropWhile(frame -> frame.getClassName().matches("(capuchin|java|jdk)\\..*"))
            .toArray(StackTraceElement[]::new));
    return exception;
  }
}
