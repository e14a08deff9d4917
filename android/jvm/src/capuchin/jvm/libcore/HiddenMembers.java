package capuchin.jvm.libcore;

import capuchin.jvm.hotspot.Fields;
import java.io.FileDescriptor;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketImpl;
import java.net.UnknownHostException;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import jdk.internal.access.JavaIOFileDescriptorAccess;
import jdk.internal.access.SharedSecrets;
import sun.nio.ch.SelChImpl;

/** Methods that libcore adds to {@code java.*} for the framework's use. */
public final class HiddenMembers {
  private static final JavaIOFileDescriptorAccess DESCRIPTORS =
      SharedSecrets.getJavaIOFileDescriptorAccess();

  private static final long NO_OWNER = 0;

  private HiddenMembers() {}

  public static int getInt(FileDescriptor descriptor) {
    return DESCRIPTORS.get(descriptor);
  }

  public static void setInt(FileDescriptor descriptor, int number) {
    DESCRIPTORS.set(descriptor, number);
  }

  /** Owners serve bionic's check for double closes, which the host's C library lacks. */
  public static long getOwnerId(FileDescriptor descriptor) {
    return NO_OWNER;
  }

  public static void setOwnerId(FileDescriptor descriptor, long owner) {}

  /** Moves the number into a new descriptor and leaves this one invalid. */
  public static FileDescriptor release(FileDescriptor descriptor) {
    FileDescriptor moved = new FileDescriptor();
    setInt(moved, getInt(descriptor));
    setInt(descriptor, -1);
    return moved;
  }

  /** An invalid one for a socket that has not been bound or connected. */
  public static FileDescriptor getFileDescriptor(Socket socket) {
    if (socket.getChannel() instanceof SelChImpl channel) {
      return channel.getFD();
    }
    Object implementation = Fields.get(socket, Socket.class, "impl");
    if (implementation != null
        && implementation.getClass().getSuperclass().getSimpleName().startsWith("Delegating")) {
      implementation =
          Fields.get(implementation, implementation.getClass().getSuperclass(), "delegate");
    }
    return implementation != null
            && Fields.get(implementation, SocketImpl.class, "fd") instanceof FileDescriptor file
        ? file
        : new FileDescriptor();
  }

  public static FileDescriptor getFileDescriptor(DatagramSocket socket) {
    DatagramSocket real =
        Fields.get(socket, DatagramSocket.class, "delegate") instanceof DatagramSocket inner
            ? inner
            : socket;
    return real.getChannel() instanceof SelChImpl channel ? channel.getFD() : new FileDescriptor();
  }

  /** All networks of this phone are one. */
  public static InetAddress[] getAllByNameOnNet(String host, int network)
      throws UnknownHostException {
    return InetAddress.getAllByName(host);
  }

  public static InetAddress getByNameOnNet(String host, int network) throws UnknownHostException {
    return InetAddress.getByName(host);
  }

  public static void log(String message) {
    System.err.println(message);
  }

  public static void log(String message, Throwable error) {
    log(message + ": " + error);
  }

  public static <K, V> Map.Entry<K, V> eldest(LinkedHashMap<K, V> map) {
    return map.isEmpty() ? null : map.entrySet().iterator().next();
  }

  /** Look-ups on app threads are never cached. */
  public static void clearDnsCache() {}

  public static InetAddress parseNumericAddress(String text) {
    return text == null || text.isEmpty()
        ? InetAddress.getLoopbackAddress()
        : InetAddress.ofLiteral(text);
  }

  public static String createGmtOffsetString(boolean withGmt, boolean withColon, int millis) {
    int minutes = millis / 60_000;
    return String.format(
        Locale.ROOT,
        "%s%c%02d%s%02d",
        withGmt ? "GMT" : "",
        minutes < 0 ? '-' : '+',
        Math.abs(minutes) / 60,
        withColon ? ":" : "",
        Math.abs(minutes) % 60);
  }

  /** Honours a locale's "fw" extension. */
  public static int retrieveFirstDayOfWeek(Locale locale, int usual) {
    return locale.getUnicodeLocaleType("fw") == null
        ? usual
        : Calendar.getInstance(locale).getFirstDayOfWeek();
  }
}
