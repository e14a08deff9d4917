package junit.framework;

/** What {@link Assert} throws. */
public class AssertionFailedError extends AssertionError {
  private static final long serialVersionUID = 1L;

  public AssertionFailedError() {}

  public AssertionFailedError(String message) {
    super(message == null ? "" : message);
  }
}
