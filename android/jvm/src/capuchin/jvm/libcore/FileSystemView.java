package capuchin.jvm.libcore;

import capuchin.jvm.AppProcess;
import capuchin.jvm.VirtualClock;
import capuchin.jvm.Work;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Takes the host out of what {@code File} tells the app: its order, its clock, its temp folder. */
public final class FileSystemView {
  /** Files that were written for this worker are no older than this, in real time. */
  private static final long OLDEST_OWN_FILE = System.currentTimeMillis() - 3_600_000;

  /** An app may pass through these on Android, but not list them. */
  private static final Set<String> UNLISTABLE =
      Set.of(
          "/",
          "/data",
          "/data/data",
          "/data/user",
          "/data/user/0",
          "/dev",
          "/storage",
          "/storage/emulated");

  /** Five microseconds, which is fast for a phone. */
  private static final int SYSTEM_CALL_WORK = Work.QUANTUM / 200;

  /** The virtual time at which the app first saw each real modification time. */
  private static final Map<Stamp, Long> firstSeen = new HashMap<>();

  private static int install;

  private record Stamp(String path, FileTime modified) {}

  private FileSystemView() {}

  /** Without it, a loop over files would take minutes of real time for a virtual second. */
  public static void charge(File file) {
    Work.owe(SYSTEM_CALL_WORK);
  }

  public static String[] listing(String[] real, File directory) {
    String[] names = ProcFiles.listing(real, directory);
    if (names == null || !AppProcess.isAppThread()) {
      return names;
    }
    Arrays.sort(names);
    charge(directory);
    return UNLISTABLE.contains(directory.toPath().toAbsolutePath().normalize().toString())
        ? null
        : names;
  }

  /** A time that the host's clock wrote becomes virtual; one that the app set stays. */
  public static long lastModified(long real, File file) {
    if (!AppProcess.isAppThread() || real < OLDEST_OWN_FILE || real > System.currentTimeMillis()) {
      return real;
    }
    try {
      Stamp stamp = new Stamp(file.getPath(), Files.getLastModifiedTime(file.toPath()));
      return virtualTimeOf(stamp, VirtualClock.wallMillis());
    } catch (IOException deleted) {
      return 0;
    }
  }

  public static File tempDirectory() {
    return new File(SystemProperties.tempDirectory());
  }

  public static Path tempDirectory(
      Path given, String prefix, String suffix, boolean isDirectory, Object attributes) {
    return given == null && AppProcess.isAppThread() ? tempDirectory().toPath() : given;
  }

  /** Android kills processes, so the file stays; and the JVM's list would grow without end. */
  public static void deleteOnExit(File file) {}

  private static synchronized long virtualTimeOf(Stamp stamp, long now) {
    if (install != VirtualClock.installNumber()) {
      install = VirtualClock.installNumber();
      firstSeen.clear();
    }
    Long earlier = firstSeen.putIfAbsent(stamp, now);
    return earlier != null ? earlier : now;
  }
}
