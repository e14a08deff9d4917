package capuchin.jvm.net;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Phone;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.ConnectException;
import java.net.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolFamily;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketImpl;
import java.net.SocketOptions;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Keeps app threads off the host's network: nothing is sent, and no name is looked up. */
public final class OfflineNetwork {
  private static final long FAILURE_MILLIS = 20;
  private static final String UNREACHABLE = "ENETUNREACH (Network is unreachable)";

  private OfflineNetwork() {}

  /** Whether a hook here stands in for the JDK. If not, the app is still held to the policy. */
  public static boolean intercepts() {
    if (AppProcess.isAppThread() && Phone.isNetworkAllowed()) {
      Phone.checkNetworkPolicy();
    }
    return isOffline();
  }

  /** Numeric addresses never get here. */
  public static InetAddress[] lookUp(String host, boolean useCache) throws UnknownHostException {
    if (host.equalsIgnoreCase("localhost")) {
      Phone.checkNetworkPolicy();
      return new InetAddress[] {InetAddress.getLoopbackAddress()};
    }
    if (AllowedHosts.includes(host)) {
      return AllowedHosts.lookUp(host);
    }
    attempt();
    if (Phone.internet() == null) {
      Limits.count(LimitKind.NETWORK_OFF, host);
    } else if (Phone.isConnected() && !host.endsWith(".invalid")) {
      return new InetAddress[] {SimulatedSockets.addressOf(host)};
    }
    throw unresolved(host);
  }

  public static String lookUpName(InetAddress address) {
    Phone.checkNetworkPolicy();
    return address.isLoopbackAddress() ? "localhost" : address.getHostAddress();
  }

  public static InetAddress getLocalHost() throws UnknownHostException {
    return lookUp("localhost", false)[0];
  }

  /** Android compares and hashes URLs by their text, where the JDK looks the host up. */
  public static InetAddress addressOfUrl(URL url) {
    return null;
  }

  public static boolean isReachable(
      InetAddress address, NetworkInterface through, int hops, int timeout) {
    attempt();
    return address.isLoopbackAddress() || (Phone.internet() != null && Phone.isConnected());
  }

  /** Gives Android's message when {@code HttpURLConnection} connects to a name that failed. */
  public static void requireResolved(Socket socket, SocketAddress target, int timeout)
      throws UnknownHostException {
    if (AppProcess.isAppThread()
        && target instanceof InetSocketAddress address
        && address.isUnresolved()) {
      throw unresolved(address.getHostString());
    }
  }

  public static int connect(ProtocolFamily family, FileDescriptor socket, InetAddress to, int port)
      throws ConnectException {
    attempt();
    String failed = "failed to connect to " + to + " (port " + port + "): connect failed: ";
    if (to.isLoopbackAddress() || to.isAnyLocalAddress()) {
      // On a phone the app's own server might have answered.
      throw Limits.mark(
          new ConnectException(failed + "ECONNREFUSED (Connection refused)"),
          LimitKind.LOOPBACK_CONNECTION);
    }
    if (Phone.internet() == null) {
      Limits.count(LimitKind.NETWORK_OFF, to.getHostAddress());
    } else if (Phone.isConnected()) {
      Limits.count(LimitKind.SOCKET_CHANNEL, AllowedHosts.nameOf(to));
    }
    throw new ConnectException(failed + UNREACHABLE);
  }

  public static int send(Object channel, ByteBuffer data, SocketAddress target)
      throws SocketException {
    attempt();
    throw new SocketException("sendto failed: " + UNREACHABLE);
  }

  public static int join(FileDescriptor socket, int group, int through, int source)
      throws SocketException {
    throw noMulticast();
  }

  public static int join(FileDescriptor socket, byte[] group, int through, byte[] source)
      throws SocketException {
    throw noMulticast();
  }

  /** A server of the app must not be open to the host's network. */
  public static InetAddress boundAddress(
      ProtocolFamily family, FileDescriptor socket, InetAddress address, int port) {
    return isOffline() ? InetAddress.getLoopbackAddress() : address;
  }

  /** Nor may it take a port from the host, from another worker or from its own next process. */
  public static int boundPort(
      ProtocolFamily family, FileDescriptor socket, InetAddress address, int port) {
    return isOffline() ? 0 : port;
  }

  public static Enumeration<NetworkInterface> getNetworkInterfaces() throws SocketException {
    if (Phone.isNetworkAllowed()) {
      return NetworkInterface.getNetworkInterfaces();
    }
    return Collections.enumeration(Stream.ofNullable(NetworkInterface.getByName("lo")).toList());
  }

  /** No one ever connects. */
  public static void accept(Object server, SocketImpl client) throws IOException {
    Phone.checkNetworkPolicy();
    SocketWaits.await((SocketOptions) server, () -> SocketWaits.NEVER);
  }

  /** Nothing ever arrives. */
  public static void receive(Object channel, DatagramPacket packet, long timeoutNanos)
      throws IOException {
    Channel socket = (Channel) channel;
    Phone.checkNetworkPolicy();
    SocketWaits.await(
        socket,
        () -> SocketWaits.NEVER,
        () -> !socket.isOpen(),
        TimeUnit.NANOSECONDS.toMillis(timeoutNanos));
  }

  private static boolean isOffline() {
    return !isWholeNetworkAllowed() && AppProcess.isAppThread();
  }

  private static boolean isWholeNetworkAllowed() {
    return Phone.isNetworkAllowed() && Phone.allowedHosts().isEmpty();
  }

  /** Takes a little time, so that a loop that retries at once does not spin. */
  static void attempt() {
    Phone.checkNetworkPolicy();
    try {
      Thread.sleep(FAILURE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static UnknownHostException unresolved(String host) {
    return new UnknownHostException(
        "Unable to resolve host \"" + host + "\": No address associated with hostname");
  }

  private static SocketException noMulticast() {
    return new SocketException("setsockopt failed: ENODEV (No such device)");
  }
}
