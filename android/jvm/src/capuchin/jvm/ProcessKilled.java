package capuchin.jvm;

/** Unwinds the threads of a killed process. Code that catches it must throw it on. */
public final class ProcessKilled extends Error {
  private static final long serialVersionUID = 1L;

  ProcessKilled() {
    super("the app's process was killed", null, false, false);
  }
}
