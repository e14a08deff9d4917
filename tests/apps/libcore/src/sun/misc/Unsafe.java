package sun.misc;

import java.lang.reflect.Field;

/** Only for the compiler: Android's class hides this one. */
public final class Unsafe {
  public native long objectFieldOffset(Field field);

  public native int getInt(long address);

  public native long getLong(Object object, long offset);

  public native void putLong(Object object, long offset, long value);

  public native Object getObject(Object object, long offset);

  public native void putObject(Object object, long offset, Object value);
}
