package capuchin.jvm.net;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Internet;
import capuchin.jvm.Phone;
import capuchin.jvm.VirtualClock;
import capuchin.jvm.hotspot.Fields;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketImpl;
import java.net.SocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Connects the JDK's blocking sockets to the simulated internet. Their descriptors stay
 * unconnected, and serve for the options alone. Each hook declines a socket that is not one of
 * these.
 */
public final class SimulatedSockets {
  /** The JDK's {@code NioSocketImpl.ST_CONNECTED}. */
  private static final int CONNECTED = 3;

  private static final int LOCAL_PORT = 40_000;

  /** At a time, which is far below what the engine takes in one message. */
  private static final int MAX_SENT_BYTES = 1 << 20;

  private static final Map<Object, Connection> connections =
      Collections.synchronizedMap(new WeakHashMap<>());
  private static final AtomicLong numbers = new AtomicLong();

  /** Bytes on their way to the app; or, if there are none, the end of the stream. */
  private record Arrival(long uptime, ByteBuffer bytes) {}

  /** Guarded by its socket's monitor. */
  private static final class Connection {
    final long number = numbers.incrementAndGet();
    final ArrayDeque<Arrival> arrivals = new ArrayDeque<>();
    final int port;
    String untoldHost;

    Connection(String host, int port) {
      this.untoldHost = host;
      this.port = port;
    }

    long due() {
      return arrivals.isEmpty() ? SocketWaits.NEVER : arrivals.peek().uptime();
    }
  }

  private SimulatedSockets() {}

  /** In the range that is set aside for tests of networks, and the same each time. */
  static InetAddress addressOf(String host) throws UnknownHostException {
    int hash = host.hashCode();
    return InetAddress.getByAddress(
        host, new byte[] {(byte) 198, 18, (byte) (hash >> 8), (byte) hash});
  }

  public static boolean connect(Object socket, SocketAddress remote, int timeout)
      throws IOException {
    if (Phone.internet() == null
        || !AppProcess.isAppThread()
        || !Phone.isConnected()
        || !(remote instanceof InetSocketAddress target)
        || !isSimulated(target.getAddress())) {
      return false;
    }
    OfflineNetwork.attempt();
    requireOpen(socket);
    Fields.set(socket, SocketImpl.class, "address", target.getAddress());
    Fields.setInt(socket, SocketImpl.class, "port", target.getPort());
    Fields.setInt(socket, SocketImpl.class, "localport", LOCAL_PORT);
    Fields.setInt(socket, socket.getClass(), "state", CONNECTED);
    connections.put(socket, new Connection(target.getHostString(), target.getPort()));
    return true;
  }

  public static boolean write(Object socket, byte[] bytes, int offset, int length)
      throws IOException {
    Connection connection = connectionOf(socket);
    if (connection == null) {
      return false;
    }
    Objects.checkFromIndexSize(offset, length, bytes.length);
    // A process that is being killed must send nothing more.
    AppProcess.yieldTurn();
    requireOpen(socket);
    if (!Phone.isConnected()) {
      throw new SocketException("Software caused connection abort");
    }
    for (int sent = 0; sent < length; sent += MAX_SENT_BYTES) {
      send(socket, connection, bytes, offset + sent, Math.min(length - sent, MAX_SENT_BYTES));
    }
    return true;
  }

  public static Integer read(Object socket, byte[] bytes, int offset, int length)
      throws IOException {
    Connection connection = connectionOf(socket);
    if (connection == null || length == 0) {
      return null;
    }
    Objects.checkFromIndexSize(offset, length, bytes.length);
    Phone.checkNetworkPolicy();
    synchronized (socket) {
      SocketWaits.await((SocketOptions) socket, connection::due);
      ByteBuffer next = connection.arrivals.element().bytes();
      if (next == null) {
        return -1;
      }
      int count = Math.min(length, next.remaining());
      next.get(bytes, offset, count);
      if (!next.hasRemaining()) {
        connection.arrivals.remove();
      }
      return count;
    }
  }

  public static Integer available(Object socket) throws IOException {
    Connection connection = connectionOf(socket);
    if (connection == null) {
      return null;
    }
    requireOpen(socket);
    synchronized (socket) {
      Arrival next = connection.arrivals.peek();
      boolean isHere =
          next != null && next.bytes() != null && next.uptime() <= VirtualClock.uptimeMillis();
      return isHere ? next.bytes().remaining() : 0;
    }
  }

  private static void send(
      Object socket, Connection connection, byte[] bytes, int offset, int length) {
    synchronized (socket) {
      String host = connection.untoldHost;
      connection.untoldHost = "";
      Internet.Delivery delivery =
          AppProcess.keepingTurn(
              () ->
                  Phone.internet()
                      .send(connection.number, host, connection.port, bytes, offset, length));
      long uptime = VirtualClock.uptimeMillis() + delivery.delayMillis();
      if (delivery.bytes().length > 0) {
        connection.arrivals.add(new Arrival(uptime, ByteBuffer.wrap(delivery.bytes())));
      }
      if (delivery.closes()) {
        connection.arrivals.add(new Arrival(uptime, null));
      }
      SocketWaits.changed(socket);
    }
  }

  private static boolean isSimulated(InetAddress address) {
    return address != null
        && !address.isLoopbackAddress()
        && !address.isAnyLocalAddress()
        && !AllowedHosts.includes(address);
  }

  private static Connection connectionOf(Object socket) {
    return Phone.internet() != null && AppProcess.isAppThread() ? connections.get(socket) : null;
  }

  private static void requireOpen(Object socket) throws SocketException {
    if (SocketWaits.isClosed((SocketOptions) socket)) {
      throw new SocketException("Socket closed");
    }
  }
}
