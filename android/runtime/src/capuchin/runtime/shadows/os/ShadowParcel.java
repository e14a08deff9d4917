package capuchin.runtime.shadows.os;

import android.os.IBinder;
import android.os.Parcel;
import android.system.ErrnoException;
import android.system.Os;
import capuchin.hidden.Reflect;
import capuchin.system.binder.Refusal;
import java.io.FileDescriptor;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** The native side of a Parcel. The host library's own needs ART's calling convention. */
@Implements(Parcel.class)
public final class ShadowParcel {
  private static final int OK = 0;
  private static final Map<Long, ParcelData> PARCELS = new ConcurrentHashMap<>();
  private static final AtomicLong LAST_ID = new AtomicLong();

  /** Empties every parcel, since one that holds a binder would keep the old app in memory. */
  public static void forgetAll() {
    PARCELS.clear();
  }

  /** Parcel keeps each class loader's creators for good. */
  public static void forgetClasses() {
    Reflect.<Map<?, ?>>get(Parcel.class, "mCreators").clear();
    Reflect.<Map<?, ?>>get(Parcel.class, "sPairedCreators").clear();
  }

  @Implementation
  public static long nativeCreate() {
    return LAST_ID.incrementAndGet();
  }

  @Implementation
  public static void nativeDestroy(long id) {
    PARCELS.remove(id);
  }

  @Implementation
  public static void nativeFreeBuffer(long id) {
    of(id).clear();
  }

  @Implementation
  public static int nativeDataSize(long id) {
    return Math.max(of(id).size, of(id).position);
  }

  @Implementation
  public static int nativeDataAvail(long id) {
    return nativeDataSize(id) - of(id).position;
  }

  @Implementation
  public static int nativeDataPosition(long id) {
    return of(id).position;
  }

  @Implementation
  public static int nativeDataCapacity(long id) {
    return of(id).capacity();
  }

  @Implementation
  public static void nativeSetDataSize(long id, int size) {
    of(id).resize(size);
  }

  @Implementation
  public static void nativeSetDataPosition(long id, int position) {
    of(id).position = position;
  }

  @Implementation
  public static boolean nativePushAllowFds(long id, boolean allow) {
    return true;
  }

  @Implementation
  public static int nativeWriteInt(long id, int value) {
    of(id).writeInt(value);
    return OK;
  }

  @Implementation
  public static int nativeWriteLong(long id, long value) {
    of(id).writeLong(value);
    return OK;
  }

  @Implementation
  public static int nativeWriteFloat(long id, float value) {
    return nativeWriteInt(id, Float.floatToRawIntBits(value));
  }

  @Implementation
  public static int nativeWriteDouble(long id, double value) {
    return nativeWriteLong(id, Double.doubleToRawLongBits(value));
  }

  @Implementation
  public static void nativeWriteString8(long id, String value) {
    of(id).writeString8(value);
  }

  @Implementation
  public static void nativeWriteString16(long id, String value) {
    of(id).writeString16(value);
  }

  @Implementation
  public static void nativeWriteByteArray(long id, byte[] bytes, int offset, int length) {
    of(id).writeBytes(bytes, offset, length);
  }

  @Implementation
  public static void nativeWriteBlob(long id, byte[] bytes, int offset, int length) {
    of(id).writeBytes(bytes, offset, length);
  }

  @Implementation
  public static void nativeWriteStrongBinder(long id, IBinder binder) {
    of(id).writeObject(binder);
  }

  @Implementation
  public static void nativeWriteFileDescriptor(long id, FileDescriptor descriptor)
      throws ErrnoException {
    of(id).writeObject(Os.dup(descriptor));
  }

  @Implementation
  public static void nativeWriteInterfaceToken(long id, String name) {
    of(id).writeString16(name);
  }

  @Implementation
  public static int nativeReadInt(long id) {
    return of(id).readInt();
  }

  @Implementation
  public static long nativeReadLong(long id) {
    return of(id).readLong();
  }

  @Implementation
  public static float nativeReadFloat(long id) {
    return Float.intBitsToFloat(of(id).readInt());
  }

  @Implementation
  public static double nativeReadDouble(long id) {
    return Double.longBitsToDouble(of(id).readLong());
  }

  @Implementation
  public static String nativeReadString8(long id) {
    return of(id).readString8();
  }

  @Implementation
  public static String nativeReadString16(long id) {
    return of(id).readString16();
  }

  @Implementation
  public static byte[] nativeCreateByteArray(long id) {
    return of(id).readBytes();
  }

  @Implementation
  public static byte[] nativeReadBlob(long id) {
    return of(id).readBytes();
  }

  @Implementation
  public static boolean nativeReadByteArray(long id, byte[] out, int length) {
    byte[] bytes = of(id).readBytes();
    if (bytes == null || out == null || bytes.length != length) {
      return false;
    }
    System.arraycopy(bytes, 0, out, 0, length);
    return true;
  }

  @Implementation
  public static IBinder nativeReadStrongBinder(long id) {
    return of(id).readObject(IBinder.class);
  }

  @Implementation
  public static FileDescriptor nativeReadFileDescriptor(long id) throws ErrnoException {
    FileDescriptor descriptor = of(id).readObject(FileDescriptor.class);
    return descriptor == null ? null : Os.dup(descriptor);
  }

  @Implementation
  public static void nativeEnforceInterface(long id, String name) {
    if (!name.equals(of(id).readString16())) {
      throw Refusal.of(new SecurityException("Binder invocation to an incorrect interface"));
    }
  }

  /** Whether it holds no binder and no descriptor, so that it can be marshalled. */
  public static boolean isPlain(Parcel parcel) {
    ParcelData data = of(Reflect.<Long>get(parcel, "mNativePtr"));
    return !data.holds(Object.class, 0, data.size);
  }

  @Implementation
  public static byte[] nativeMarshall(long id) {
    if (of(id).holds(Object.class, 0, of(id).size)) {
      throw Refusal.of(
          new RuntimeException(
              "Tried to marshall a Parcel that contains objects (binders or FDs)."));
    }
    return of(id).copy(0, of(id).size);
  }

  @Implementation
  public static void nativeUnmarshall(long id, byte[] bytes, int offset, int length) {
    of(id).load(bytes, offset, length);
  }

  @Implementation(minSdk = 36)
  public static int nativeMarshallArray(long id, byte[] into, int offset, int length) {
    return nativeMarshallBuffer(id, ByteBuffer.wrap(into), offset, length);
  }

  @Implementation(minSdk = 36)
  public static int nativeMarshallBuffer(long id, ByteBuffer into, int offset, int length) {
    byte[] bytes = nativeMarshall(id);
    if (bytes.length > length) {
      throw Refusal.of(new BufferOverflowException());
    }
    into.put(offset, bytes);
    return bytes.length;
  }

  @Implementation(minSdk = 36)
  public static void nativeUnmarshallBuffer(long id, ByteBuffer from, int offset, int length) {
    byte[] bytes = new byte[length];
    from.get(offset, bytes);
    nativeUnmarshall(id, bytes, 0, length);
  }

  @Implementation
  public static void nativeAppendFrom(long id, long source, int offset, int length) {
    if (offset < 0 || length < 0 || length > of(source).size - offset) {
      throw Refusal.of(new IllegalArgumentException());
    }
    of(id).append(of(source), offset, length);
  }

  @Implementation
  public static int nativeCompareData(long id, long other) {
    return Arrays.compare(of(id).copy(0, of(id).size), of(other).copy(0, of(other).size));
  }

  @Implementation
  public static boolean nativeCompareDataInRange(
      long id, int offset, long other, int otherOffset, int length) {
    return Arrays.equals(of(id).copy(offset, length), of(other).copy(otherOffset, length));
  }

  @Implementation
  public static boolean nativeHasFileDescriptors(long id) {
    return of(id).holds(FileDescriptor.class, 0, of(id).size);
  }

  @Implementation
  public static boolean nativeHasFileDescriptorsInRange(long id, int offset, int length) {
    return of(id).holds(FileDescriptor.class, offset, length);
  }

  @Implementation
  public static boolean nativeHasBinders(long id) {
    return of(id).holds(IBinder.class, 0, of(id).size);
  }

  @Implementation
  public static boolean nativeHasBindersInRange(long id, int offset, int length) {
    return of(id).holds(IBinder.class, offset, length);
  }

  private static ParcelData of(long id) {
    return PARCELS.computeIfAbsent(id, key -> new ParcelData());
  }
}
