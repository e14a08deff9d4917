package capuchin.runtime.programs;

import android.util.Log;
import capuchin.hidden.ClassOrigin;
import capuchin.jvm.VirtualClock;
import capuchin.system.process.AppIdentity;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The program logcat. It shows what the app's own code has logged in this process. The framework's
 * lines are left out, because they differ between a cold and a warm worker.
 */
public final class Logcat {
  private record Entry(long millis, int level, String tag, String message) {}

  private static final int KEPT = 1_000;
  private static final String LEVELS = "??VDIWEFS";
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  private static final Deque<Entry> ENTRIES = new ArrayDeque<>();
  private static final List<Logcat> FOLLOWERS = new ArrayList<>();

  /** Of the date, level, tag, process and message. */
  private static final Map<String, String> FORMATS =
      Map.of(
          "brief", "%2$c/%3$-8s(%4$5d): %5$s",
          "long", "[ %1$tm-%1$td %1$tT.%1$tL %4$5d:%4$5d %2$c/%3$-8s ]\n%5$s\n",
          "process", "%2$c(%4$5d) %5$s  (%3$s)",
          "raw", "%5$s",
          "tag", "%2$c/%3$-8s: %5$s",
          "threadtime", "%1$tm-%1$td %1$tT.%1$tL %4$5d %4$5d %2$c %3$-8s: %5$s",
          "time", "%1$tm-%1$td %1$tT.%1$tL %2$c/%3$-8s(%4$5d): %5$s");

  private final Call call;
  private final Map<String, Integer> lowestLevels = new HashMap<>(Map.of("*", Log.VERBOSE));
  private String format = FORMATS.get("threadtime");
  private OutputStream out;
  private int count = KEPT;
  private boolean follows = true;
  private boolean clears;
  private boolean showsMain = true;

  private Logcat(Call call) {
    this.call = call;
    out = call.out();
  }

  /** Call it for each line that goes to {@link Log}. */
  public static void logged(int level, String tag, String message) {
    boolean isApps =
        STACK.walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getDeclaringClass)
                    .dropWhile(
                        type ->
                            type == Log.class
                                || type.getName().startsWith("capuchin.")
                                || type.getName().startsWith("android.util.Log$"))
                    .limit(1)
                    .anyMatch(ClassOrigin::isApp));
    if (isApps) {
      Entry entry =
          new Entry(
              VirtualClock.wallMillis(),
              Math.clamp(level, Log.VERBOSE, Log.ASSERT),
              String.valueOf(tag),
              message);
      ENTRIES.add(entry);
      if (ENTRIES.size() > KEPT) {
        ENTRIES.remove();
      }
      for (Logcat follower : List.copyOf(FOLLOWERS)) {
        try {
          follower.show(entry);
        } catch (IOException readerIsGone) {
          FOLLOWERS.remove(follower);
        }
      }
    }
  }

  static void startProcess() {
    ENTRIES.clear();
    FOLLOWERS.clear();
  }

  static int run(Call call) throws IOException, Call.NotUnderstood {
    Logcat logcat = new Logcat(call);
    try {
      for (Iterator<String> words = call.arguments().iterator(); words.hasNext(); ) {
        logcat.take(words.next(), words);
      }
    } catch (FileNotFoundException e) {
      return call.fail("couldn't open output file");
    }
    if (logcat.clears) {
      ENTRIES.clear();
      return 0;
    }
    logcat.showAll();
    return 0;
  }

  private void showAll() throws IOException {
    if (showsMain) {
      out.write("--------- beginning of main\n".getBytes(StandardCharsets.US_ASCII));
    }
    for (Entry entry : ENTRIES.stream().skip(Math.max(ENTRIES.size() - count, 0)).toList()) {
      show(entry);
    }
    if (follows) {
      FOLLOWERS.add(this);
      call.child().sleep(Integer.MAX_VALUE);
      FOLLOWERS.remove(this);
    }
  }

  private void take(String word, Iterator<String> rest) throws IOException, Call.NotUnderstood {
    if (!word.startsWith("-")) {
      for (String filter : word.trim().split("[ ,]+")) {
        int colon = filter.lastIndexOf(':');
        String level = colon < 0 ? "V" : filter.substring(colon + 1).toUpperCase(Locale.ROOT);
        lowestLevels.put(colon < 0 ? filter : filter.substring(0, colon), LEVELS.indexOf(level));
      }
      return;
    }
    String option =
        word.startsWith("--")
            ? word.replaceFirst("=.*", "")
            : word.substring(0, Math.min(2, word.length()));
    String value = word.substring(option.length()).replaceFirst("^[= ]", "");
    if (value.isEmpty() && rest.hasNext() && option.matches("-[bfnrtTv]|--(buffer|format|pid)")) {
      value = rest.next();
    }
    switch (option) {
      case "-c", "--clear" -> clears = true;
      case "-d" -> follows = false;
      case "-s" -> lowestLevels.put("*", LEVELS.indexOf('S'));
      case "-b", "--buffer" ->
          showsMain =
              call.words().stream().anyMatch(it -> it.matches(".*\\b(main|all|default)\\b.*"));
      case "-f" -> out = call.child().closeAtEnd(new FileOutputStream(call.file(value), true));
      case "-t", "-T" -> {
        follows &= option.equals("-T");
        // It may be a time, and all lines are recent.
        count = value.matches("\\d{1,9}") ? Integer.parseInt(value) : KEPT;
      }
      // Other words only adorn a format.
      case "-v", "--format" -> format = FORMATS.getOrDefault(value, format);
      // The log is never long enough to rotate, and has one process.
      case "-n", "-r", "--pid" -> {}
      default -> throw new Call.NotUnderstood("logcat " + option);
    }
  }

  private void show(Entry entry) throws IOException {
    if (showsMain
        && entry.level() >= lowestLevels.getOrDefault(entry.tag(), lowestLevels.get("*"))) {
      for (String line : entry.message().split("\n")) {
        String text =
            String.format(
                Locale.ROOT,
                format + "\n",
                entry.millis(),
                LEVELS.charAt(entry.level()),
                entry.tag(),
                AppIdentity.PID,
                line);
        out.write(text.getBytes(StandardCharsets.UTF_8));
      }
    }
  }
}
