package capuchin.jvm.libcore;

import capuchin.jvm.AppProcess;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** The phone's {@code /proc}, as {@code java.io} shows it: the app's process, and not the JVM. */
public final class ProcFiles {
  private static final String PROC = "/proc/";
  private static final String SELF = "self/";

  /** SELinux keeps these from apps. */
  private static final Set<String> DENIED =
      Set.of("cmdline", "loadavg", "net", "stat", "uptime", "version", "vmstat");

  private static volatile Process process;

  /** {@code scratch} is a folder for the texts, which need not exist. */
  public record Process(String name, int pid, int uid, Path scratch) {}

  private ProcFiles() {}

  public static void describe(Process app) {
    process = app;
  }

  public static String opened(FileInputStream file, String path) throws FileNotFoundException {
    return isProc(path) ? standIn(path) : path;
  }

  public static String opened(RandomAccessFile file, String path, int mode)
      throws FileNotFoundException {
    return isProc(path) ? standIn(path) : path;
  }

  /** Amends what {@code exists} and {@code canRead} say. */
  public static boolean exists(boolean real, File file) {
    File own = asOwn(file);
    return own == null ? real : own.exists();
  }

  public static boolean isDirectory(boolean real, File file) {
    File own = asOwn(file);
    return own == null ? real : own.isDirectory();
  }

  static String[] listing(String[] real, File folder) {
    File own = asOwn(folder);
    return own == null ? real : own.list();
  }

  private static boolean isProc(String path) {
    return path != null && path.startsWith(PROC) && process != null && AppProcess.isAppThread();
  }

  /** The same file under {@code /proc/self}, if it is named by the app's process id; else null. */
  private static File asOwn(File file) {
    String path = file.getClass() == File.class ? file.getPath() : null;
    if (!isProc(path)) {
      return null;
    }
    String own = PROC + process.pid() + "/";
    return (path + "/").startsWith(own)
        ? new File(PROC + SELF + path.substring(own.length() - 1))
        : null;
  }

  private static String standIn(String path) throws FileNotFoundException {
    File own = asOwn(new File(path));
    String real = own == null ? path : own.getPath();
    String name = real.substring(PROC.length());
    if (DENIED.contains(name.split("/")[0])) {
      throw new FileNotFoundException(path + ": open failed: EACCES (Permission denied)");
    }
    String text = textOf(name);
    if (text == null) {
      return real;
    }
    try {
      Path file = Files.createDirectories(process.scratch()).resolve(name.replace('/', '-'));
      return Files.writeString(file, text).toString();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write the stand-in for " + path, e);
    }
  }

  /** Null for a file that the host's can stand for. */
  private static String textOf(String name) {
    // The kernel keeps 15 characters, and Android gives it the last ones.
    String command = process.name().substring(Math.max(0, process.name().length() - 15));
    return switch (name) {
      case SELF + "cmdline" -> process.name() + "\0";
      case SELF + "comm" -> command + "\n";
      case SELF + "oom_adj", SELF + "oom_score_adj" -> "0\n";
      case SELF + "statm" -> "3670016 32768 20480 2 0 262144 0\n";
      case SELF + "stat" ->
          process.pid()
              + " ("
              + command
              + ") S 1 1 0 0 -1 1077936448 20000 0 0 0 100 20 0 0 10 -10 20 0 360000"
              + " 15032385536 32768 18446744073709551615"
              + " 0".repeat(27)
              + "\n";
      case SELF + "status" -> status(command);
      case "meminfo" ->
          """
          MemTotal:        4194304 kB
          MemFree:         1048576 kB
          MemAvailable:    2097152 kB
          Buffers:            4096 kB
          Cached:          1044480 kB
          SwapCached:            0 kB
          SwapTotal:             0 kB
          SwapFree:              0 kB
          """;
      case "cpuinfo" -> processors();
      default -> null;
    };
  }

  private static String status(String command) {
    String ids = ("\t" + process.uid()).repeat(4);
    return String.join(
        "\n",
        "Name:\t" + command,
        "State:\tS (sleeping)",
        "Tgid:\t" + process.pid(),
        "Pid:\t" + process.pid(),
        "PPid:\t1",
        "TracerPid:\t0",
        "Uid:" + ids,
        "Gid:" + ids,
        "FDSize:\t128",
        "VmPeak:\t14680064 kB",
        "VmSize:\t14680064 kB",
        "VmHWM:\t  131072 kB",
        "VmRSS:\t  131072 kB",
        "VmSwap:\t       0 kB",
        "Threads:\t20\n");
  }

  private static String processors() {
    StringBuilder text = new StringBuilder();
    for (int core = 0; core < Machine.CORES; core++) {
      text.append("processor\t: ")
          .append(core)
          .append(
              """

              BogoMIPS\t: 49.15
              Features\t: fp asimd evtstrm aes pmull sha1 sha2 crc32 atomics
              CPU implementer\t: 0x41
              CPU architecture: 8
              CPU variant\t: 0x2
              CPU part\t: 0xd05
              CPU revision\t: 0

              """);
    }
    return text.toString();
  }
}
