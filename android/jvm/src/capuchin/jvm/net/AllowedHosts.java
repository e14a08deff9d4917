package capuchin.jvm.net;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Phone;
import java.io.FileDescriptor;
import java.lang.reflect.Method;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.UnknownHostException;

/** Keeps the app to the hosts that the user has named. */
public final class AllowedHosts {
  private AllowedHosts() {}

  /** Whether the offline network stands in for connects, whatever their target. */
  public static boolean areNone() {
    return OfflineNetwork.intercepts() && !Phone.isNetworkAllowed();
  }

  /** With the JDK's resolver, but past its cache and past the hook that leads here. */
  static InetAddress[] lookUp(String host) throws UnknownHostException {
    try {
      Method resolve =
          InetAddress.class.getDeclaredMethod("getAddressesFromNameService", String.class);
      resolve.setAccessible(true);
      return (InetAddress[]) resolve.invoke(null, host);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof UnknownHostException unknown) {
        throw unknown;
      }
      throw new IllegalStateException("cannot look up " + host, e);
    }
  }

  public static void checkConnect(
      ProtocolFamily family, FileDescriptor socket, InetAddress to, int port)
      throws ConnectException {
    if (isRestricted() && !includes(to)) {
      OfflineNetwork.connect(family, socket, to, port);
    }
  }

  private static boolean isRestricted() {
    return AppProcess.isAppThread() && !Phone.allowedHosts().isEmpty();
  }

  static boolean includes(InetAddress address) {
    return Phone.isNetworkAllowed() && names(address);
  }

  /** Without the network, the engine passes on what is sent to a named host. */
  static boolean names(InetAddress address) {
    return Phone.allowedHosts().stream()
        .anyMatch(host -> host.equalsIgnoreCase(nameOf(address)) || isLiteralOf(host, address));
  }

  /** The name that it was looked up by, or else its number. That costs no further look-up. */
  static String nameOf(InetAddress address) {
    return new InetSocketAddress(address, 0).getHostString();
  }

  static boolean includes(String name) {
    return Phone.isNetworkAllowed()
        && Phone.allowedHosts().stream().anyMatch(name::equalsIgnoreCase);
  }

  private static boolean isLiteralOf(String host, InetAddress address) {
    try {
      return InetAddress.ofLiteral(host).equals(address);
    } catch (IllegalArgumentException isAName) {
      return false;
    }
  }
}
