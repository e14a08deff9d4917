package capuchin.runtime.libcore;

import capuchin.hidden.Reflect;
import java.io.FileDescriptor;
import java.nio.ByteBuffer;
import java.security.spec.ECParameterSpec;

/** Members of libcore that only the framework uses. The linker redirects to them. */
public final class JdkGaps {
  private JdkGaps() {}

  public static boolean isSocket(FileDescriptor descriptor) {
    return false;
  }

  public static int usualNiceness(Thread thread) {
    return 0;
  }

  /** Threads take turns whatever their priority. The result is an errno. */
  public static int acceptNiceness(Thread thread, int niceness) {
    return 0;
  }

  /** Conscrypt then finds the curve by its parameters. */
  public static String unknownCurveName(ECParameterSpec curve) {
    return null;
  }

  public static void forgetCurveName(ECParameterSpec curve, String name) {}

  public static void leaveToCollector(ByteBuffer buffer) {}

  public static byte[] arrayOf(ByteBuffer buffer) {
    return Reflect.get(buffer, "hb");
  }

  public static int arrayOffsetOf(ByteBuffer buffer) {
    return Reflect.<Integer>get(buffer, "offset");
  }
}
