package capuchin.runtime.programs;

import capuchin.jvm.libcore.NativeCode;
import capuchin.system.process.AppIdentity;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.Set;

/** The programs of a phone that is not rooted. None of them is a process of the host. */
public final class Programs implements NativeCode.Launcher {
  /** Returns the exit status. */
  interface Program {
    int run(Call call) throws IOException, Call.NotUnderstood;
  }

  static final String FOLDER = "/system/bin/";

  /** Apart, so that an app that runs no program pays nothing. */
  private static final class Catalogue {
    static final Map<String, Program> SIMULATED =
        Map.ofEntries(
            Map.entry("cat", TextPrograms::cat),
            Map.entry("chmod", FilePrograms::chmod),
            Map.entry("echo", TextPrograms::echo),
            Map.entry("false", call -> 1),
            Map.entry("getenforce", call -> call.print("Enforcing")),
            Map.entry("getprop", SystemPrograms::getprop),
            Map.entry("grep", TextPrograms::grep),
            Map.entry("head", TextPrograms::head),
            Map.entry("id", SystemPrograms::id),
            Map.entry("logcat", Logcat::run),
            Map.entry("ls", FilePrograms::ls),
            Map.entry("mkdir", FilePrograms::mkdir),
            Map.entry("mount", SystemPrograms::mount),
            Map.entry("ping", SystemPrograms::ping),
            Map.entry("ps", SystemPrograms::ps),
            Map.entry("pwd", call -> call.print(call.directory().getPath())),
            Map.entry("rm", FilePrograms::rm),
            Map.entry("sh", Shell::run),
            Map.entry("sleep", SystemPrograms::sleep),
            Map.entry("test", FilePrograms::test),
            Map.entry("true", call -> 0),
            Map.entry("uname", SystemPrograms::uname),
            Map.entry("which", SystemPrograms::which),
            Map.entry("whoami", call -> call.print(SystemPrograms.USER)));

    /** These start, and then fail as a limit. */
    static final Set<String> OTHERS =
        Set.of(
            ("am app_process awk base64 basename chown cmd cmp content cp cut date dd df diff"
                 + " dirname dmesg du dumpsys env expr find free getconf gzip hostname ifconfig"
                 + " input ip kill killall ln log lsof md5sum mktemp monkey mv netstat nice nohup"
                 + " nproc od pgrep pidof ping6 pkill pm printenv printf readlink realpath reboot"
                 + " renice rmdir run-as screencap screenrecord sed seq service setprop settings"
                 + " sha1sum sha256sum sort stat svc sync tail tar tee timeout toolbox top touch"
                 + " toybox tr umount uniq unzip uptime vmstat wc wm xargs xxd")
                .split(" "));
  }

  private int lastPid = AppIdentity.PID;

  private Programs() {}

  /** Call it as each process starts. */
  public static void startProcess() {
    Logcat.startProcess();
    NativeCode.setLauncher(new Programs());
  }

  @Override
  public Process launch(ProcessBuilder builder) throws IOException {
    if (!exists(builder.command().getFirst())) {
      return null;
    }
    ChildProcess child = new ChildProcess(++lastPid);
    child.start(builder);
    return child;
  }

  /** Whether the phone has a program of this name or at this path. */
  static boolean exists(String program) {
    String name = new File(program).getName();
    return (Catalogue.SIMULATED.containsKey(name) || Catalogue.OTHERS.contains(name))
        && (program.equals(name)
            || program.equals(FOLDER + name)
            || program.equals("/bin/" + name));
  }

  /** The program must exist. */
  static int run(Call call) {
    return run(
        call,
        Catalogue.SIMULATED.getOrDefault(
            call.name(),
            other -> {
              throw new Call.NotUnderstood(other.name());
            }));
  }

  static int run(Call call, Program program) {
    try {
      try {
        return program.run(call);
      } catch (Call.NotUnderstood e) {
        call.child().meetLimit(e.getMessage());
        return call.fail("not supported");
      }
    } catch (IOException brokenPipe) {
      return 1;
    }
  }
}
