package capuchin.jvm.limits;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Records where this runtime fell short of a phone, and which failures follow from that. */
public final class Limits {
  private static final Map<String, Integer> counts = new LinkedHashMap<>();

  /** Travels with a throwable as a suppressed exception, which keeps the throwable's own type. */
  private static final class Mark extends Throwable {
    private static final long serialVersionUID = 1L;

    Mark(String what) {
      super(what, null, false, false);
    }
  }

  private Limits() {}

  /** Counts a limit that is no excuse for a crash, since a phone may be in that state too. */
  public static synchronized void count(LimitKind kind, String detail) {
    counts.merge(kind.text(detail), 1, Integer::sum);
  }

  public static void count(LimitKind kind) {
    count(kind, "");
  }

  /**
   * Counts one use of something that cannot run here, such as OpenGL. A crash that comes of what
   * the app's call now returns is the runtime's.
   */
  public static void record(LimitKind kind, String detail) {
    record(kind, detail, null);
  }

  public static void record(LimitKind kind) {
    record(kind, "");
  }

  /** The same for a call that may end with an exception of that class. */
  public static void record(LimitKind kind, String detail, Class<? extends Throwable> thrown) {
    count(kind, detail);
    Gaps.note(new Gaps.Gap(kind.text(detail), true, thrown, null, List.of()));
  }

  /** A crash that comes of these callbacks' silence is the runtime's. */
  public static void silence(LimitKind kind, List<Gaps.Callback> callbacks) {
    Gaps.note(new Gaps.Gap(kind.text(), true, null, null, callbacks));
  }

  /** Returns the counts by text since the last call, in order of first use. */
  public static synchronized Map<String, Integer> drain() {
    Map<String, Integer> drained = new LinkedHashMap<>(counts);
    counts.clear();
    return drained;
  }

  /** Records the limit and marks {@code error} as caused by it. */
  public static <T extends Throwable> T mark(T error, LimitKind kind, String detail) {
    record(kind, detail, error.getClass());
    error.addSuppressed(new Mark(kind.text(detail)));
    return error;
  }

  public static <T extends Throwable> T mark(T error, LimitKind kind) {
    return mark(error, kind, "");
  }

  /** The limit that {@code error} or one of its causes was marked with. */
  public static Optional<String> causeOf(Throwable error) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable link = error; link != null && seen.add(link); link = link.getCause()) {
      if (isRegexOverflow(link)) {
        return Optional.of(LimitKind.REGEX_OVERFLOW.text());
      }
      for (Throwable suppressed : link.getSuppressed()) {
        if (suppressed instanceof Mark mark) {
          return Optional.of(mark.getMessage());
        }
      }
    }
    return Optional.empty();
  }

  /** The JDK's matcher recurses for each repetition of a group, and Android's does not. */
  private static boolean isRegexOverflow(Throwable error) {
    if (!(error instanceof StackOverflowError)) {
      return false;
    }
    StackTraceElement[] frames = error.getStackTrace();
    long inMatcher =
        Arrays.stream(frames)
            .filter(frame -> frame.getClassName().startsWith("java.util.regex.Pattern$"))
            .count();
    return inMatcher > frames.length / 2;
  }
}
