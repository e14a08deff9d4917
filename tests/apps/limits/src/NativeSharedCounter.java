package androidx.datastore.core;

/** Declares what DataStore's class of this name does. */
public final class NativeSharedCounter {
  public native int nativeTruncateFile(int file);

  public native long nativeCreateSharedCounter(int file);

  public native int nativeGetCounterValue(long counter);

  public native int nativeIncrementAndGetCounterValue(long counter);
}
