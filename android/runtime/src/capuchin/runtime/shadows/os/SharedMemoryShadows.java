package capuchin.runtime.shadows.os;

import android.os.MemoryFile;
import android.os.SharedMemory;
import android.system.ErrnoException;
import android.system.Os;
import android.system.OsConstants;
import capuchin.system.binder.Refusal;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Ashmem, as a file without a name. */
public final class SharedMemoryShadows {
  private SharedMemoryShadows() {}

  @Implements(SharedMemory.class)
  public static final class ShadowSharedMemory {
    @RealObject private SharedMemory memory;

    @Implementation
    public static FileDescriptor nCreate(String name, int size) throws ErrnoException {
      FileDescriptor file = ShadowLinux.createMemoryFile(name, 0);
      Os.ftruncate(file, size);
      return file;
    }

    @Implementation
    public static int nGetSize(FileDescriptor file) throws ErrnoException {
      return (int) Os.fstat(file).st_size;
    }

    /** The collector ends a mapping. */
    @Implementation
    public static void unmap(ByteBuffer buffer) {}

    @Filter(order = Filter.Order.BEFORE)
    public void close() throws ErrnoException {
      if (memory.getFileDescriptor().valid()) {
        Os.close(memory.getFileDescriptor());
      }
    }

    @Implementation
    public ByteBuffer map(int protection, int offset, int length) {
      int size = memory.getSize();
      if (offset < 0 || length <= 0 || length > size - offset) {
        throw Refusal.of(new IllegalArgumentException("offset + length must not exceed getSize()"));
      }
      Path path = Path.of("/proc/self/fd/" + memory.getFd());
      try (FileChannel file =
          FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
        boolean writable = (protection & OsConstants.PROT_WRITE) != 0;
        return file.map(
            writable ? FileChannel.MapMode.READ_WRITE : FileChannel.MapMode.READ_ONLY,
            offset,
            length);
      } catch (IOException e) {
        throw new UncheckedIOException("cannot map shared memory", e);
      }
    }
  }

  /** The collector would close it by its number, which a later process may have been given. */
  @Implements(className = "android.os.SharedMemory$Closer")
  public static final class ShadowCloser {
    @Implementation
    public static void run() {}
  }

  @Implements(MemoryFile.class)
  public static final class ShadowMemoryFile {
    @Implementation(methodName = "native_get_size")
    public static int sizeOf(FileDescriptor file) throws ErrnoException {
      return ShadowSharedMemory.nGetSize(file);
    }
  }
}
