package capuchin.runtime.libcore;

import capuchin.hidden.Reflect;
import java.io.FileDescriptor;
import java.nio.ByteBuffer;

/** Members of libcore that only the framework uses. The linker redirects to them. */
public final class JdkGaps {
  private JdkGaps() {}

  public static boolean isSocket(FileDescriptor descriptor) {
    return false;
  }

  public static void leaveToCollector(ByteBuffer buffer) {}

  public static byte[] arrayOf(ByteBuffer buffer) {
    return Reflect.get(buffer, "hb");
  }

  public static int arrayOffsetOf(ByteBuffer buffer) {
    return Reflect.<Integer>get(buffer, "offset");
  }
}
