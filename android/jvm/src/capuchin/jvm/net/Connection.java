package capuchin.jvm.net;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Internet;
import capuchin.jvm.Phone;
import capuchin.jvm.VirtualClock;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicLong;

/** The app's end of one connection to the simulated internet. Its owner's monitor guards it. */
final class Connection {
  /** At a time, which is far below what the engine takes in one message. */
  private static final int MAX_SENT_BYTES = 1 << 20;

  private static final AtomicLong numbers = new AtomicLong();

  /** Bytes on their way to the app; or, if there are none, the end of the stream. */
  private record Arrival(long uptime, ByteBuffer bytes) {}

  private final long number = numbers.incrementAndGet();
  private final ArrayDeque<Arrival> arrivals = new ArrayDeque<>();
  private final int port;
  private String untoldHost;

  Connection(InetSocketAddress target) {
    untoldHost = target.getHostString();
    port = target.getPort();
  }

  /** The uptime from which there is something to read. */
  long due() {
    return arrivals.isEmpty() ? SocketWaits.NEVER : arrivals.peek().uptime();
  }

  boolean isReadable() {
    return due() <= VirtualClock.uptimeMillis();
  }

  int available() {
    return isReadable() && arrivals.element().bytes() != null
        ? arrivals.element().bytes().remaining()
        : 0;
  }

  /** It must be readable. Returns -1 at the end of the stream. */
  int read(ByteBuffer into) {
    ByteBuffer next = arrivals.element().bytes();
    if (next == null) {
      return -1;
    }
    int count = Math.min(into.remaining(), next.remaining());
    into.put(next.array(), next.position(), count);
    if (!next.position(next.position() + count).hasRemaining()) {
      arrivals.remove();
    }
    return count;
  }

  void write(byte[] bytes, int offset, int length) throws SocketException {
    if (!Phone.isConnected()) {
      throw new SocketException("Software caused connection abort");
    }
    for (int sent = 0; sent < length; sent += MAX_SENT_BYTES) {
      send(bytes, offset + sent, Math.min(length - sent, MAX_SENT_BYTES));
    }
  }

  private void send(byte[] bytes, int offset, int length) {
    String host = untoldHost;
    untoldHost = "";
    Internet.Delivery delivery =
        AppProcess.keepingTurn(
            () -> Phone.internet().send(number, host, port, bytes, offset, length));
    long uptime = VirtualClock.uptimeMillis() + delivery.delayMillis();
    if (delivery.bytes().length > 0) {
      arrivals.add(new Arrival(uptime, ByteBuffer.wrap(delivery.bytes())));
    }
    if (delivery.closes()) {
      arrivals.add(new Arrival(uptime, null));
    }
  }
}
