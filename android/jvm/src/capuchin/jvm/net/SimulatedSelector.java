package capuchin.jvm.net;

import capuchin.jvm.VirtualClock;
import java.io.IOException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.AbstractSelectableChannel;
import java.nio.channels.spi.AbstractSelectionKey;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** Waits in virtual time. Any channel but a simulated one is never ready, as nothing reaches it. */
final class SimulatedSelector extends AbstractSelector {
  /** The monitor of all simulated channels and selectors. */
  static final Object CHANGES = new Object();

  private final Set<Key> keys = new LinkedHashSet<>();
  private final Set<SelectionKey> selected = new LinkedHashSet<>();
  private boolean isWoken;

  private final class Key extends AbstractSelectionKey {
    private final SelectableChannel channel;
    private int interests;
    private int ready;

    Key(SelectableChannel channel) {
      this.channel = channel;
    }

    long due(int operations) {
      return isValid() && channel instanceof SimulatedChannel simulated
          ? simulated.due(operations & interests)
          : SocketWaits.NEVER;
    }

    @Override
    public SelectableChannel channel() {
      return channel;
    }

    @Override
    public Selector selector() {
      return SimulatedSelector.this;
    }

    @Override
    public int interestOps() {
      return interests;
    }

    @Override
    public SelectionKey interestOps(int operations) {
      interests = operations;
      return this;
    }

    @Override
    public int readyOps() {
      return ready;
    }
  }

  SimulatedSelector(SelectorProvider provider) {
    super(provider);
  }

  @Override
  protected SelectionKey register(AbstractSelectableChannel channel, int operations, Object note) {
    Key key = new Key(channel);
    key.interestOps(operations).attach(note);
    synchronized (CHANGES) {
      keys.add(key);
    }
    return key;
  }

  @Override
  public Set<SelectionKey> keys() {
    synchronized (CHANGES) {
      return Collections.unmodifiableSet(new LinkedHashSet<>(keys));
    }
  }

  @Override
  public Set<SelectionKey> selectedKeys() {
    return selected;
  }

  @Override
  public int selectNow() {
    if (!isOpen()) {
      throw new ClosedSelectorException();
    }
    synchronized (CHANGES) {
      isWoken = false;
      for (SelectionKey cancelled : cancelledKeys()) {
        keys.remove(cancelled);
        selected.remove(cancelled);
        deregister((Key) cancelled);
      }
      cancelledKeys().clear();
      int count = 0;
      long now = VirtualClock.uptimeMillis();
      for (Key key : keys) {
        key.ready =
            (key.due(SelectionKey.OP_READ) <= now ? SelectionKey.OP_READ : 0)
                | (key.due(SelectionKey.OP_WRITE) <= now ? SelectionKey.OP_WRITE : 0);
        if (key.ready != 0) {
          selected.add(key);
          count++;
        }
      }
      return count;
    }
  }

  @Override
  public int select(long timeout) throws IOException {
    long deadline = timeout == 0 ? SocketWaits.NEVER : VirtualClock.uptimeMillis() + timeout;
    if (isOpen()) {
      SocketWaits.await(CHANGES, () -> Math.min(due(), deadline), () -> false, 0);
      return isOpen() ? selectNow() : 0;
    }
    throw new ClosedSelectorException();
  }

  @Override
  public int select() throws IOException {
    return select(0);
  }

  private long due() {
    return isWoken
        ? 0
        : keys.stream().mapToLong(key -> key.due(~0)).min().orElse(SocketWaits.NEVER);
  }

  @Override
  public Selector wakeup() {
    synchronized (CHANGES) {
      isWoken = true;
      SocketWaits.changed(CHANGES);
    }
    return this;
  }

  @Override
  protected void implCloseSelector() {
    wakeup();
  }
}
