package capuchin.jvm;

import java.io.FileDescriptor;
import java.net.InetAddress;
import java.net.ProtocolFamily;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Tells when the app may be waiting for a server on the host's network. The clock must not jump
 * then, or a server's second would be the app's timeout.
 */
public final class ServerWaits {
  enum Pace {
    /** The clock may jump. */
    FREE,
    /** A thread listens on a connection that is in use, as HTTP/2's reader does. */
    LISTENING,
    /** A thread waits for the answer to what it has sent, so the app is not quiet either. */
    ASKING
  }

  /** A connection counts as idle after this much silence, which is OkHttp's default timeout. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private static final List<String> NETWORK_CLASSES =
      List.of(
          "sun.nio.ch.Net",
          "sun.nio.ch.SocketDispatcher",
          "sun.nio.ch.EPoll",
          "java.net.Inet4AddressImpl",
          "java.net.Inet6AddressImpl");

  private ServerWaits() {}

  public static void lookingUp(String host) {
    noteSending();
  }

  public static void connecting(
      ProtocolFamily family, FileDescriptor socket, InetAddress to, int port) {
    noteSending();
  }

  public static void writing(Object dispatcher, FileDescriptor socket, long address, int length) {
    noteSending();
  }

  public static int read(int count, Object dispatcher) {
    AppThread self = AppThread.current();
    if (self != null && count > 0) {
      self.process.inUseUntil = System.nanoTime() + PATIENCE_NANOS;
    }
    return count;
  }

  static boolean isNetworkCall(StackTraceElement[] stack) {
    return stack.length > 0 && NETWORK_CLASSES.contains(stack[0].getClassName());
  }

  static Pace paceFor(List<AppThread> stalled) {
    long now = System.nanoTime();
    Pace pace = Pace.FREE;
    for (AppThread thread : stalled) {
      if (thread.isInNetworkCall && now < thread.asksUntil) {
        return Pace.ASKING;
      }
      if (thread.isInNetworkCall && now < thread.process.inUseUntil) {
        pace = Pace.LISTENING;
      }
    }
    return pace;
  }

  private static void noteSending() {
    AppThread self = AppThread.current();
    if (self != null) {
      self.asksUntil = System.nanoTime() + PATIENCE_NANOS;
      self.process.inUseUntil = self.asksUntil;
    }
  }
}
