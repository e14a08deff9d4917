package capuchin.jvm.net;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Phone;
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
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;

/**
 * Connects the JDK's blocking sockets to the simulated internet. Their descriptors stay
 * unconnected, and serve for the options alone. Each hook declines a socket that is not one of
 * these.
 */
public final class SimulatedSockets {
  /** The JDK's {@code NioSocketImpl.ST_CONNECTED}. */
  private static final int CONNECTED = 3;

  static final int LOCAL_PORT = 40_000;

  private static final Map<Object, Connection> connections =
      Collections.synchronizedMap(new WeakHashMap<>());

  private SimulatedSockets() {}

  /** In the range that is set aside for tests of networks, and the same each time. */
  static InetAddress addressOf(String host) throws UnknownHostException {
    int hash = host.hashCode();
    return InetAddress.getByAddress(
        host, new byte[] {(byte) 198, 18, (byte) (hash >> 8), (byte) hash});
  }

  public static boolean connect(Object socket, SocketAddress remote, int timeout)
      throws IOException {
    if (!(remote instanceof InetSocketAddress target) || !leadsToTheSimulation(target)) {
      return false;
    }
    OfflineNetwork.attempt();
    requireOpen(socket);
    Fields.set(socket, SocketImpl.class, "address", target.getAddress());
    Fields.setInt(socket, SocketImpl.class, "port", target.getPort());
    Fields.setInt(socket, SocketImpl.class, "localport", LOCAL_PORT);
    Fields.setInt(socket, socket.getClass(), "state", CONNECTED);
    connections.put(socket, new Connection(target));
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
    synchronized (socket) {
      connection.write(bytes, offset, length);
      SocketWaits.changed(socket);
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
      return connection.read(ByteBuffer.wrap(bytes, offset, length));
    }
  }

  public static Integer available(Object socket) throws IOException {
    Connection connection = connectionOf(socket);
    if (connection == null) {
      return null;
    }
    requireOpen(socket);
    synchronized (socket) {
      return connection.available();
    }
  }

  static boolean leadsToTheSimulation(InetSocketAddress target) {
    InetAddress address = target.getAddress();
    return Phone.internet() != null
        && AppProcess.isAppThread()
        && Phone.isConnected()
        && address != null
        && (!address.isLoopbackAddress() || AllowedHosts.names(address))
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
