package fixture.programs;

import android.os.Build;
import android.os.SystemClock;
import android.util.Log;
import fixture.Checks;
import fixture.Expect;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.stream.Collectors;

final class Commands {
  private final File folder;

  Commands(File folder) {
    this.folder = folder;
  }

  void programs() throws Exception {
    expect(0, String.valueOf(Build.VERSION.SDK_INT), "getprop", "ro.build.version.sdk");
    expect(0, String.valueOf(android.os.Process.myUid()), "/system/bin/id", "-u");
    expect(0, "/system/bin/sh", "which", "sh");
    expect(1, "", "which", "su");
    expect(1, "ls: /: Permission denied", "ls", "/");
    expect(2, "connect: Network is unreachable", "ping", "-c", "1", "192.0.2.1");
    expect(1, "dumpsys: not supported", "dumpsys");
    Checks.refused(IOException.class, "there is no su", () -> Runtime.getRuntime().exec("su"));

    long start = SystemClock.uptimeMillis();
    Process sleeper = Runtime.getRuntime().exec("sleep 1");
    Checks.refused(IllegalThreadStateException.class, "it still runs", sleeper::exitValue);
    sleeper.waitFor();
    Expect.that(SystemClock.uptimeMillis() - start >= 1000, "a program takes its time");
  }

  void scripts() throws Exception {
    script(0, "a  b $X 1 1", "X=1; echo 'a  b' \\$X \"$X\" ${X} # no more");
    script(3, "no", "false && echo yes || echo no; exit 3; echo late");
    script(127, "sh: su: inaccessible or not found", "su -c id");
    script(0, "aarch64", "echo $(uname -m) 2>/dev/null");
    script(
        0,
        "[ro.product.model]: [" + android.os.Build.MODEL + "]",
        "getprop | grep -i PRODUCT.MODEL | head -n 1");
    script(
        0,
        "1\n2\nx.txt",
        "mkdir -p a/b; cd a; echo 1 >b/x.txt; echo 2 >> b/x.txt; cat b/*.txt; ls b");
    script(0, "gone", "rm -rf a; [ ! -e a ] && echo gone");
    script(0, "sh: not supported\nafter", "for i in 1; do\nexit 9\ndone\necho after");
  }

  /** As libraries for root do, which fall back on sh. */
  void session() throws Exception {
    Process shell = Runtime.getRuntime().exec("sh");
    PrintStream commands = new PrintStream(shell.getOutputStream(), true);
    BufferedReader answers = linesOf(shell);
    commands.println("id");
    Expect.that(answers.readLine().startsWith("uid=10"), "a shell is not root's");
    commands.println("false\n__RET=$?;echo end >&2;echo $__RET;unset __RET");
    Expect.that(answers.readLine().equals("1"), "it answers line by line");
    commands.close();
    Expect.that(shell.waitFor() == 0 && answers.readLine() == null, "it ends with its input");
  }

  void log() throws Exception {
    Log.w("Notes", "early");
    Log.d("Notes", "slight");
    expect(
        0,
        "--------- beginning of main\nW/Notes   : early",
        "logcat",
        "-d",
        "-v",
        "tag",
        "Notes:I",
        "*:S");
    expect(0, "", "logcat", "-c");
    Process logcat = Runtime.getRuntime().exec("logcat -v threadtime");
    BufferedReader lines = linesOf(logcat);
    lines.readLine();
    Log.e("Notes", "late");
    Expect.that(
        lines.readLine().matches("06-11 10:\\S+ +\\d+ +\\d+ E Notes +: late"), "logcat follows");
    logcat.destroy();
    Expect.that(lines.readLine() == null && logcat.waitFor() == 143, "until it is ended");
  }

  private void script(int status, String output, String script) throws Exception {
    expect(status, output, "sh", "-c", script);
  }

  private void expect(int status, String output, String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(folder).redirectErrorStream(true).start();
    String got = linesOf(process).lines().collect(Collectors.joining("\n"));
    Expect.that(
        got.equals(output) && process.waitFor() == status,
        String.join(" ", command) + " gave " + process.waitFor() + " and " + got);
  }

  private static BufferedReader linesOf(Process process) {
    return new BufferedReader(new InputStreamReader(process.getInputStream()));
  }
}
