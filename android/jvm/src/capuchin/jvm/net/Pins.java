package capuchin.jvm.net;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives the key of a simulated server the digest that the app has pinned for that host. */
public final class Pins {
  private static final Map<ByteBuffer, byte[]> PINS = new ConcurrentHashMap<>();

  private Pins() {}

  public static void add(byte[] digest, byte[] pin) {
    PINS.put(ByteBuffer.wrap(digest), pin);
  }

  public static void forget() {
    PINS.clear();
  }

  public static byte[] digested(byte[] digest, MessageDigest algorithm) {
    byte[] pin = PINS.isEmpty() ? null : PINS.get(ByteBuffer.wrap(digest));
    return pin == null ? digest : pin.clone();
  }
}
