package capuchin.jvm.libcore;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Phone;
import java.io.FileDescriptor;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ProtocolFamily;
import java.net.UnknownHostException;

/** Keeps the app to the hosts that the user has named. For all others the phone is offline. */
public final class AllowedHosts {
  private AllowedHosts() {}

  /** Whether the offline network stands in for look-ups and connects, whatever their target. */
  public static boolean areNone() {
    return OfflineNetwork.intercepts() && !Phone.isNetworkAllowed();
  }

  public static void checkLookUp(String host, boolean useCache) throws UnknownHostException {
    if (isRestricted() && !host.equalsIgnoreCase("localhost") && !isNamed(host)) {
      OfflineNetwork.lookUp(host, useCache);
    }
  }

  public static void checkConnect(
      ProtocolFamily family, FileDescriptor socket, InetAddress to, int port)
      throws ConnectException {
    if (isRestricted() && !isAllowed(to)) {
      OfflineNetwork.connect(family, socket, to, port);
    }
  }

  private static boolean isRestricted() {
    return AppProcess.isAppThread() && !Phone.allowedHosts().isEmpty();
  }

  /** An address prints the name that it was looked up by, and that costs no further look-up. */
  private static boolean isAllowed(InetAddress address) {
    String printed = address.toString();
    return isNamed(printed.substring(0, printed.indexOf('/')))
        || Phone.allowedHosts().stream().anyMatch(host -> isLiteralOf(host, address));
  }

  private static boolean isNamed(String name) {
    return Phone.allowedHosts().stream().anyMatch(name::equalsIgnoreCase);
  }

  private static boolean isLiteralOf(String host, InetAddress address) {
    try {
      return InetAddress.ofLiteral(host).equals(address);
    } catch (IllegalArgumentException isAName) {
      return false;
    }
  }
}
