package capuchin.jvm.net;

import capuchin.jvm.VirtualClock;
import capuchin.jvm.Waits;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketOptions;
import java.net.SocketTimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Waits on a socket in virtual time. As on a real socket, an interrupt does not end the wait. */
public final class SocketWaits {
  static final long NEVER = Long.MAX_VALUE;

  private SocketWaits() {}

  /** Has those that wait on the socket look again. */
  public static void changed(Object socket) {
    synchronized (socket) {
      Waits.monitorNotifyAll(socket);
    }
  }

  /** Returns at the uptime that {@code due} gives. A timeout of 0 is none. */
  static void await(Object socket, LongSupplier due, BooleanSupplier isClosed, long timeoutMillis)
      throws IOException {
    long deadline = timeoutMillis == 0 ? NEVER : VirtualClock.uptimeMillis() + timeoutMillis;
    boolean interrupted = false;
    try {
      synchronized (socket) {
        while (!isClosed.getAsBoolean()) {
          long now = VirtualClock.uptimeMillis();
          if (due.getAsLong() <= now) {
            return;
          }
          if (deadline <= now) {
            throw new SocketTimeoutException("Poll timed out");
          }
          long next = Math.min(due.getAsLong(), deadline);
          try {
            Waits.monitorWait(socket, next == NEVER ? 0 : next - now);
          } catch (InterruptedException e) {
            interrupted = true;
          }
        }
      }
      throw new SocketException("Socket closed");
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  static void await(SocketOptions socket, LongSupplier due) throws IOException {
    int timeout = (Integer) socket.getOption(SocketOptions.SO_TIMEOUT);
    await(socket, due, () -> isClosed(socket), timeout);
  }

  static boolean isClosed(SocketOptions socket) {
    try {
      socket.getOption(SocketOptions.SO_TIMEOUT);
      return false;
    } catch (SocketException closed) {
      return true;
    }
  }
}
