package capuchin.jvm.net;

import capuchin.jvm.AppProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnresolvedAddressException;
import java.nio.channels.spi.SelectorProvider;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A channel to the simulated internet. It connects at once, or not at all. */
final class SimulatedChannel extends SocketChannel {
  private final Map<SocketOption<?>, Object> options = new HashMap<>();
  private InetSocketAddress remote;
  private Connection connection;
  private Socket socket;

  SimulatedChannel(SelectorProvider provider) {
    super(provider);
  }

  /** The uptime from which it is ready for one of the operations. */
  long due(int operations) {
    if (connection == null) {
      return SocketWaits.NEVER;
    }
    if ((operations & SelectionKey.OP_WRITE) != 0) {
      return 0;
    }
    return (operations & SelectionKey.OP_READ) != 0 ? connection.due() : SocketWaits.NEVER;
  }

  @Override
  public boolean connect(SocketAddress target) throws IOException {
    InetSocketAddress address = (InetSocketAddress) target;
    if (address.isUnresolved()) {
      throw new UnresolvedAddressException();
    }
    if (SimulatedSockets.leadsToTheSimulation(address)) {
      OfflineNetwork.attempt();
    } else {
      OfflineNetwork.connect(null, null, address.getAddress(), address.getPort());
    }
    remote = address;
    connection = new Connection(address);
    return true;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    requireConnection();
    if (isBlocking()) {
      SocketWaits.await(SimulatedSelector.CHANGES, connection::due, () -> !isOpen(), 0);
    }
    synchronized (SimulatedSelector.CHANGES) {
      return connection.isReadable() ? connection.read(into) : 0;
    }
  }

  @Override
  public long read(ByteBuffer[] buffers, int offset, int length) throws IOException {
    for (int i = offset; i < offset + length; i++) {
      if (buffers[i].hasRemaining()) {
        return read(buffers[i]);
      }
    }
    return 0;
  }

  @Override
  public int write(ByteBuffer from) throws IOException {
    // A process that is being killed must send nothing more.
    AppProcess.yieldTurn();
    requireConnection();
    byte[] bytes = new byte[from.remaining()];
    from.get(bytes);
    synchronized (SimulatedSelector.CHANGES) {
      connection.write(bytes, 0, bytes.length);
      SocketWaits.changed(SimulatedSelector.CHANGES);
    }
    return bytes.length;
  }

  @Override
  public long write(ByteBuffer[] buffers, int offset, int length) throws IOException {
    long count = 0;
    for (int i = offset; i < offset + length; i++) {
      count += write(buffers[i]);
    }
    return count;
  }

  private void requireConnection() throws ClosedChannelException {
    if (!isOpen()) {
      throw new ClosedChannelException();
    }
    if (connection == null) {
      throw new NotYetConnectedException();
    }
  }

  /** It holds the options, and connects the channel. Its streams are not the channel's. */
  @Override
  public Socket socket() {
    if (socket == null) {
      socket =
          new Socket() {
            @Override
            public void connect(SocketAddress target, int timeout) throws IOException {
              SimulatedChannel.this.connect(target);
              super.connect(target, timeout);
            }

            @Override
            public SocketChannel getChannel() {
              return SimulatedChannel.this;
            }
          };
    }
    return socket;
  }

  @Override
  public <T> SocketChannel setOption(SocketOption<T> name, T value) {
    options.put(name, value);
    return this;
  }

  @Override
  public <T> T getOption(SocketOption<T> name) throws IOException {
    return options.containsKey(name)
        ? name.type().cast(options.get(name))
        : socket().getOption(name);
  }

  @Override
  public Set<SocketOption<?>> supportedOptions() {
    return socket().supportedOptions();
  }

  @Override
  public SocketChannel bind(SocketAddress local) {
    return this;
  }

  @Override
  public SocketChannel shutdownInput() {
    return this;
  }

  @Override
  public SocketChannel shutdownOutput() {
    return this;
  }

  @Override
  public boolean isConnected() {
    return connection != null && isOpen();
  }

  @Override
  public boolean isConnectionPending() {
    return false;
  }

  @Override
  public boolean finishConnect() {
    return isConnected();
  }

  @Override
  public SocketAddress getRemoteAddress() {
    return remote;
  }

  @Override
  public SocketAddress getLocalAddress() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), SimulatedSockets.LOCAL_PORT);
  }

  @Override
  protected void implCloseSelectableChannel() throws IOException {
    if (socket != null) {
      socket.close();
    }
    SocketWaits.changed(SimulatedSelector.CHANGES);
  }

  @Override
  protected void implConfigureBlocking(boolean blocks) {}
}
