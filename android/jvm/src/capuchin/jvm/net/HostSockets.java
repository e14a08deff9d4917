package capuchin.jvm.net;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Phone;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.DatagramPacket;
import java.net.SocketImpl;
import java.nio.channels.Channel;
import java.util.function.Consumer;

/** Closes a process's sockets when it is killed, as a phone's kernel would. */
public final class HostSockets {
  private HostSockets() {}

  public static void opened(Object socket) {
    track(socket, HostSockets::closeStream);
  }

  public static void receiving(Object channel, DatagramPacket packet, long timeoutNanos) {
    track(channel, HostSockets::closeChannel);
  }

  /** Offline, sockets wait in virtual time, and their threads unwind like any other. */
  private static void track(Object socket, Consumer<Object> close) {
    if (Phone.hasServers()) {
      AppProcess.closeWhenKilled(socket, close);
    }
  }

  private static void closeStream(Object socket) {
    try {
      Method close = SocketImpl.class.getDeclaredMethod("close");
      close.setAccessible(true);
      close.invoke(socket);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot close " + socket, e);
    }
  }

  private static void closeChannel(Object channel) {
    try {
      ((Channel) channel).close();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot close " + channel, e);
    }
  }
}
