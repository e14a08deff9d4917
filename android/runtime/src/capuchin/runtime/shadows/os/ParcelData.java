package capuchin.runtime.shadows.os;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The content of a Parcel, in Android's wire format. Reading past the end gives zeros and nulls.
 */
final class ParcelData {
  private static final int OBJECT_BYTES = 28;

  private ByteBuffer bytes = wrap(new byte[0]);

  /** Binders and file descriptors, by offset. */
  private final NavigableMap<Integer, Object> objects = new TreeMap<>();

  int size;
  int position;

  int capacity() {
    return bytes.capacity();
  }

  void resize(int newSize) {
    ensureCapacity(newSize);
    Arrays.fill(bytes.array(), Math.min(newSize, size), Math.max(newSize, size), (byte) 0);
    objects.tailMap(newSize).clear();
    size = newSize;
    position = Math.min(position, size);
  }

  void clear() {
    bytes = wrap(new byte[0]);
    objects.clear();
    size = 0;
    position = 0;
  }

  void writeInt(int value) {
    int at = reserve(Integer.BYTES);
    bytes.putInt(at, value);
  }

  void writeLong(long value) {
    int at = reserve(Long.BYTES);
    bytes.putLong(at, value);
  }

  int readInt() {
    int at = take(Integer.BYTES);
    return at < 0 ? 0 : bytes.getInt(at);
  }

  long readLong() {
    int at = take(Long.BYTES);
    return at < 0 ? 0 : bytes.getLong(at);
  }

  void writeBytes(byte[] source, int offset, int length) {
    writeInt(length);
    int at = reserve(length);
    bytes.put(at, source, offset, length);
  }

  byte[] readBytes() {
    int length = readInt();
    int at = take(length);
    return at < 0 ? null : copy(at, length);
  }

  void writeString16(String text) {
    writeInt(text == null ? -1 : text.length());
    if (text != null) {
      int at = reserve((text.length() + 1) * Character.BYTES);
      for (int i = 0; i < text.length(); i++) {
        bytes.putChar(at + i * Character.BYTES, text.charAt(i));
      }
    }
  }

  String readString16() {
    int length = readInt();
    int at = length < 0 ? -1 : take((length + 1L) * Character.BYTES);
    if (at < 0) {
      return null;
    }
    char[] text = new char[length];
    for (int i = 0; i < length; i++) {
      text[i] = bytes.getChar(at + i * Character.BYTES);
    }
    return new String(text);
  }

  void writeString8(String text) {
    byte[] encoded = text == null ? null : text.getBytes(StandardCharsets.UTF_8);
    writeInt(encoded == null ? -1 : encoded.length);
    if (encoded != null) {
      int at = reserve(encoded.length + 1);
      bytes.put(at, encoded);
    }
  }

  String readString8() {
    int length = readInt();
    int at = length < 0 ? -1 : take(length + 1L);
    return at < 0 ? null : new String(bytes.array(), at, length, StandardCharsets.UTF_8);
  }

  void writeObject(Object object) {
    int at = reserve(OBJECT_BYTES);
    if (object != null) {
      objects.put(at, object);
    }
  }

  <T> T readObject(Class<T> type) {
    Object object = objects.get(take(OBJECT_BYTES));
    return type.isInstance(object) ? type.cast(object) : null;
  }

  boolean holds(Class<?> type, int offset, int length) {
    return objects.subMap(offset, offset + length).values().stream().anyMatch(type::isInstance);
  }

  void append(ParcelData source, int offset, int length) {
    byte[] content = source.copy(offset, length);
    var carried = new TreeMap<>(source.objects.subMap(offset, offset + length));
    int at = reserve(length);
    bytes.put(at, content);
    carried.forEach((from, object) -> objects.put(from - offset + at, object));
  }

  void load(byte[] source, int offset, int length) {
    clear();
    bytes = wrap(Arrays.copyOfRange(source, offset, offset + length));
    size = length;
    position = length;
  }

  byte[] copy(int offset, int length) {
    return Arrays.copyOfRange(bytes.array(), offset, offset + length);
  }

  /** Makes room for a write at the position, padded with zeros, and returns its offset. */
  private int reserve(int length) {
    int at = position;
    position += (length + 3) & ~3;
    ensureCapacity(position);
    Arrays.fill(bytes.array(), at, position, (byte) 0);
    size = Math.max(size, position);
    return at;
  }

  /** The offset of the next {@code length} bytes, or -1 when there are not so many. */
  private int take(long length) {
    long padded = (length + 3) & ~3;
    if (length < 0 || padded > size - position) {
      return -1;
    }
    position += (int) padded;
    return position - (int) padded;
  }

  private void ensureCapacity(int needed) {
    if (needed > bytes.capacity()) {
      bytes = wrap(Arrays.copyOf(bytes.array(), Math.max(256, needed + needed / 2)));
    }
  }

  private static ByteBuffer wrap(byte[] array) {
    return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
  }
}
