package capuchin.jvm.libcore;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import jdk.internal.access.SharedSecrets;

/**
 * The app's direct buffers. On Android their memory is an array that never moves, and {@code
 * array()} gives it. So the app gets buffers on the heap that call themselves direct. To the
 * framework they are not.
 */
public final class DirectBuffers {
  /** Android allocates so many more bytes, and starts at the first address that 8 divides. */
  private static final int PADDING = 7;

  private static final int OFFSET = 4;

  private static final Set<Object> ARRAYS =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private DirectBuffers() {}

  public static ByteBuffer allocateDirect(int capacity) {
    if (capacity < 0) {
      throw new IllegalArgumentException("capacity < 0: " + capacity);
    }
    byte[] array = new byte[(int) Math.min((long) capacity + PADDING, Integer.MAX_VALUE)];
    ARRAYS.add(array);
    return ByteBuffer.wrap(array, OFFSET, capacity).slice();
  }

  /** A real direct buffer with the same content, for native code that keeps the address. */
  public static ByteBuffer forNativeCode(ByteBuffer buffer) {
    return buffer != null && isBacked(buffer)
        ? ByteBuffer.allocateDirect(buffer.capacity())
            .put(0, buffer.duplicate().clear(), 0, buffer.capacity())
        : buffer;
  }

  /** Libraries would read a direct buffer that has no array by its address, which these lack. */
  public static boolean isDirect(Buffer buffer) {
    return buffer.isDirect() || (!buffer.isReadOnly() && isBacked(buffer));
  }

  public static boolean isDirect(ByteBuffer buffer) {
    return isDirect((Buffer) buffer);
  }

  public static boolean isDirect(CharBuffer buffer) {
    return isDirect((Buffer) buffer);
  }

  public static boolean isDirect(ShortBuffer buffer) {
    return isDirect((Buffer) buffer);
  }

  public static boolean isDirect(IntBuffer buffer) {
    return isDirect((Buffer) buffer);
  }

  public static boolean isDirect(LongBuffer buffer) {
    return isDirect((Buffer) buffer);
  }

  public static boolean isDirect(FloatBuffer buffer) {
    return isDirect((Buffer) buffer);
  }

  public static boolean isDirect(DoubleBuffer buffer) {
    return isDirect((Buffer) buffer);
  }

  private static boolean isBacked(Buffer buffer) {
    return !ARRAYS.isEmpty()
        && ARRAYS.contains(SharedSecrets.getJavaNioAccess().getBufferBase(buffer));
  }
}
