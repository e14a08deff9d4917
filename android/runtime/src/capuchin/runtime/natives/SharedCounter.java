package capuchin.runtime.natives;

import android.system.ErrnoException;
import android.system.Os;
import capuchin.jvm.libcore.HiddenMembers;
import java.io.FileDescriptor;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** libdatastore_shared_counter.so: an integer in a file. Its "address" is a descriptor here. */
public final class SharedCounter {
  private SharedCounter() {}

  public static int nativeTruncateFile(int file) {
    try {
      Os.ftruncate(descriptor(file), Integer.BYTES);
      return 0;
    } catch (ErrnoException e) {
      return e.errno;
    }
  }

  public static long nativeCreateSharedCounter(int file) throws ErrnoException {
    return HiddenMembers.getInt(Os.dup(descriptor(file)));
  }

  public static int nativeGetCounterValue(long counter)
      throws ErrnoException, InterruptedIOException {
    ByteBuffer value = buffer();
    Os.pread(descriptor(counter), value.array(), 0, Integer.BYTES, 0);
    return value.getInt();
  }

  public static synchronized int nativeIncrementAndGetCounterValue(long counter)
      throws ErrnoException, InterruptedIOException {
    int next = nativeGetCounterValue(counter) + 1;
    Os.pwrite(descriptor(counter), buffer().putInt(next).array(), 0, Integer.BYTES, 0);
    return next;
  }

  private static ByteBuffer buffer() {
    return ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static FileDescriptor descriptor(long number) {
    FileDescriptor descriptor = new FileDescriptor();
    HiddenMembers.setInt(descriptor, (int) number);
    return descriptor;
  }
}
