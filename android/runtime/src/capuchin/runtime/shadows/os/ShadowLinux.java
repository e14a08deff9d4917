package capuchin.runtime.shadows.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import android.system.ErrnoException;
import android.system.GaiException;
import android.system.OsConstants;
import android.system.StructAddrinfo;
import android.system.StructStat;
import android.system.StructStatVfs;
import android.system.StructUtsname;
import capuchin.jvm.libcore.HiddenMembers;
import capuchin.runtime.libcore.FileStatus;
import capuchin.runtime.libcore.Libc;
import capuchin.runtime.shadows.ProcessResources;
import capuchin.system.binder.Refusal;
import capuchin.system.process.AppIdentity;
import com.google.common.net.InetAddresses;
import java.io.File;
import java.io.FileDescriptor;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.LinkOption;
import libcore.io.Linux;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** The system calls behind {@code android.system.Os}, on real files and descriptors. */
@Implements(Linux.class)
public final class ShadowLinux {
  private static final long PROCESSORS = 4;
  private static final long CLOCK_TICKS = 100;
  private static final long PAGE_BYTES = 4096;

  /** The framework only asks it for addresses that are written as numbers. */
  @Implementation(methodName = "android_getaddrinfo")
  public static InetAddress[] addressesOf(String text, StructAddrinfo hints, int network)
      throws GaiException {
    InetAddress address = addressOf(OsConstants.AF_UNSPEC, text);
    if (address == null) {
      throw new GaiException("android_getaddrinfo", OsConstants.EAI_NONAME);
    }
    return new InetAddress[] {address};
  }

  @Implementation(methodName = "inet_pton")
  public static InetAddress addressOf(int family, String text) {
    int written = text.contains(":") ? OsConstants.AF_INET6 : OsConstants.AF_INET;
    boolean fits = family == OsConstants.AF_UNSPEC || family == written;
    return fits && InetAddresses.isInetAddress(text) ? InetAddresses.forString(text) : null;
  }

  @Implementation
  public static int getuid() {
    return AppIdentity.UID;
  }

  @Implementation
  public static int geteuid() {
    return AppIdentity.UID;
  }

  @Implementation
  public static int getgid() {
    return AppIdentity.UID;
  }

  @Implementation
  public static int getpid() {
    return AppIdentity.PID;
  }

  @Implementation
  public static int gettid() {
    Thread thread = Thread.currentThread();
    return AppIdentity.PID + (thread.getName().equals("main") ? 0 : (int) thread.threadId());
  }

  @Implementation
  public static String getenv(String name) {
    return System.getenv(name);
  }

  @Implementation
  public static String strerror(int errno) {
    return errno == OsConstants.ENOENT
        ? "No such file or directory"
        : errno == OsConstants.EACCES ? "Permission denied" : "error " + errno;
  }

  @Implementation
  public static long sysconf(int name) {
    if (name == OsConstants._SC_NPROCESSORS_CONF || name == OsConstants._SC_NPROCESSORS_ONLN) {
      return PROCESSORS;
    }
    return name == OsConstants._SC_CLK_TCK ? CLOCK_TICKS : PAGE_BYTES;
  }

  @Implementation
  public static StructUtsname uname() {
    return new StructUtsname("Linux", "localhost", "6.1.0", "#1 SMP", "aarch64");
  }

  @Implementation
  public static StructStat stat(String path) throws ErrnoException {
    return FileStatus.of(path);
  }

  @Implementation
  public static StructStat lstat(String path) throws ErrnoException {
    return FileStatus.of(path, LinkOption.NOFOLLOW_LINKS);
  }

  @Implementation
  public static StructStat fstat(FileDescriptor file) throws ErrnoException {
    return FileStatus.of(pathOf(file));
  }

  @Implementation
  public static StructStatVfs statvfs(String path) throws ErrnoException {
    return FileStatus.ofVolume(path);
  }

  @Implementation
  public static StructStatVfs fstatvfs(FileDescriptor file) throws ErrnoException {
    return FileStatus.ofVolume(pathOf(file));
  }

  @Implementation
  public static boolean access(String path, int mode) throws ErrnoException {
    return FileStatus.of(path) != null;
  }

  @Implementation
  public static void mkdir(String path, int mode) throws ErrnoException {
    File folder = new File(path);
    if (!folder.mkdir()) {
      throw Refusal.of(
          new ErrnoException("mkdir", folder.exists() ? OsConstants.EEXIST : OsConstants.ENOENT));
    }
  }

  @Implementation
  public static void chmod(String path, int mode) throws ErrnoException {
    // The app is the only user here. What it may write is all that apps take away and give back.
    if (((FileStatus.of(path).st_mode ^ mode) & OsConstants.S_IWUSR) != 0) {
      new File(path).setWritable((mode & OsConstants.S_IWUSR) != 0);
    }
  }

  @Implementation
  public static void rename(String from, String to) throws ErrnoException {
    Libc.call("rename", from, to);
  }

  @Implementation
  public static void remove(String path) throws ErrnoException {
    Libc.call("remove", path);
  }

  @Implementation
  public static void unlink(String path) throws ErrnoException {
    Libc.call("unlink", path);
  }

  @Implementation
  public static void symlink(String target, String link) throws ErrnoException {
    Libc.call("symlink", target, link);
  }

  @Implementation
  public static String readlink(String path) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment target = arena.allocate(PAGE_BYTES + 1);
      Libc.call("readlink", path, target, PAGE_BYTES);
      return target.getString(0);
    }
  }

  @Implementation
  public static FileDescriptor open(String path, int flags, int mode) throws ErrnoException {
    return owned(Libc.call("open", path, flags, mode));
  }

  /** The sandbox refuses the real call, since no limit counts that memory. One counts /tmp. */
  @Implementation(methodName = "memfd_create")
  public static FileDescriptor createMemoryFile(String name, int flags) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment path = arena.allocateFrom("/tmp/memory-XXXXXX");
      FileDescriptor file = owned(Libc.call("mkstemp", path));
      Libc.call("unlink", path);
      return file;
    }
  }

  @Implementation
  public static FileDescriptor dup(FileDescriptor file) throws ErrnoException {
    return owned(Libc.call("dup", file));
  }

  @Implementation
  public static int fcntlInt(FileDescriptor file, int command, int argument) throws ErrnoException {
    return Libc.call("fcntl", file, command, argument);
  }

  @Implementation
  public static int fcntlVoid(FileDescriptor file, int command) throws ErrnoException {
    return Libc.call("fcntl", file, command);
  }

  @Implementation
  public static FileDescriptor[] pipe2(int flags) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment ends = arena.allocate(JAVA_INT, 2);
      Libc.call("pipe2", ends, flags);
      return new FileDescriptor[] {
        owned(ends.getAtIndex(JAVA_INT, 0)), owned(ends.getAtIndex(JAVA_INT, 1))
      };
    }
  }

  @Implementation
  public static void close(FileDescriptor file) throws ErrnoException {
    ProcessResources.closed(file);
    Libc.call("close", HiddenMembers.release(file));
  }

  @Implementation
  public static long lseek(FileDescriptor file, long offset, int whence) throws ErrnoException {
    return Libc.callLong("lseek", file, offset, whence);
  }

  @Implementation
  public static void ftruncate(FileDescriptor file, long length) throws ErrnoException {
    Libc.call("ftruncate", file, length);
  }

  @Implementation
  public static int readBytes(FileDescriptor file, Object buffer, int offset, int count)
      throws ErrnoException {
    return transfer("read", true, file, buffer, offset, count, 0);
  }

  @Implementation
  public static int preadBytes(FileDescriptor file, Object buffer, int offset, int count, long at)
      throws ErrnoException {
    return transfer("pread", true, file, buffer, offset, count, at);
  }

  @Implementation
  public static int writeBytes(FileDescriptor file, Object buffer, int offset, int count)
      throws ErrnoException {
    return transfer("write", false, file, buffer, offset, count, 0);
  }

  @Implementation
  public static int pwriteBytes(FileDescriptor file, Object buffer, int offset, int count, long at)
      throws ErrnoException {
    return transfer("pwrite", false, file, buffer, offset, count, at);
  }

  /** {@code buffer} is a byte array or a direct buffer. */
  private static int transfer(
      String function,
      boolean reads,
      FileDescriptor file,
      Object buffer,
      int offset,
      int count,
      long at)
      throws ErrnoException {
    MemorySegment whole =
        buffer instanceof byte[] array
            ? MemorySegment.ofArray(array)
            : MemorySegment.ofBuffer(((ByteBuffer) buffer).duplicate().clear());
    MemorySegment part = whole.asSlice(offset, count);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(count).copyFrom(part);
      int done = Libc.call(function, file, memory, count, at);
      if (reads) {
        part.copyFrom(memory);
      }
      return done;
    }
  }

  /** A descriptor that is closed, at the latest, when the process ends. */
  private static FileDescriptor owned(int number) {
    FileDescriptor file = new FileDescriptor();
    HiddenMembers.setInt(file, number);
    ProcessResources.opened(
        file,
        () -> {
          if (file.valid()) {
            close(file);
          }
        });
    return file;
  }

  private static String pathOf(FileDescriptor file) {
    return "/proc/self/fd/" + HiddenMembers.getInt(file);
  }
}
