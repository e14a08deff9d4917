package capuchin.jvm.net;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Phone;
import java.io.IOException;
import java.net.ProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;

/**
 * Gives the app channels to the simulated internet, and selectors that wait in virtual time. With
 * real hosts about, it has the JDK's.
 */
public final class SimulatedProvider extends SelectorProvider {
  private final SelectorProvider real;

  private SimulatedProvider(SelectorProvider real) {
    this.real = real;
  }

  public static SelectorProvider choose(SelectorProvider real) {
    return Phone.internet() != null && !Phone.isNetworkAllowed() && AppProcess.isAppThread()
        ? new SimulatedProvider(real)
        : real;
  }

  @Override
  public SocketChannel openSocketChannel() {
    return new SimulatedChannel(this);
  }

  @Override
  public SocketChannel openSocketChannel(ProtocolFamily family) {
    return openSocketChannel();
  }

  @Override
  public AbstractSelector openSelector() {
    return new SimulatedSelector(this);
  }

  @Override
  public DatagramChannel openDatagramChannel() throws IOException {
    return real.openDatagramChannel();
  }

  @Override
  public DatagramChannel openDatagramChannel(ProtocolFamily family) throws IOException {
    return real.openDatagramChannel(family);
  }

  @Override
  public Pipe openPipe() throws IOException {
    return real.openPipe();
  }

  @Override
  public ServerSocketChannel openServerSocketChannel() throws IOException {
    return real.openServerSocketChannel();
  }
}
