package capuchin.jvm;

/** The servers of the simulated internet, which are the engine's. */
public interface Internet {
  /** What a server sends back, and after how much virtual time the app can read it. */
  record Delivery(byte[] bytes, long delayMillis, boolean closes) {}

  /** {@code host} is empty but for a connection's first bytes. */
  Delivery send(long connection, String host, int port, byte[] bytes, int offset, int length);
}
