package capuchin.jvm.hotspot;

import jdk.internal.loader.BootLoader;
import jdk.internal.misc.Unsafe;

/** The table of C++ field offsets that HotSpot exports for debuggers. */
final class VmStructs {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private VmStructs() {}

  /** The offset of {@code field} in the first of {@code types} that declares it. */
  static long offsetOf(String field, String... types) {
    long stride = exported("gHotSpotVMStructEntryArrayStride");
    long typeName = exported("gHotSpotVMStructEntryTypeNameOffset");
    long fieldName = exported("gHotSpotVMStructEntryFieldNameOffset");
    long offset = exported("gHotSpotVMStructEntryOffsetOffset");
    for (long entry = exported("gHotSpotVMStructs");
        UNSAFE.getLong(entry + typeName) != 0;
        entry += stride) {
      if (spells(UNSAFE.getLong(entry + fieldName), field)) {
        for (String type : types) {
          if (spells(UNSAFE.getLong(entry + typeName), type)) {
            return UNSAFE.getLong(entry + offset);
          }
        }
      }
    }
    throw new LinkageError("this JVM does not describe " + types[0] + "::" + field);
  }

  private static long exported(String symbol) {
    long address = BootLoader.getNativeLibraries().find(symbol);
    if (address == 0) {
      throw new LinkageError("this JVM does not export " + symbol);
    }
    return UNSAFE.getLong(address);
  }

  private static boolean spells(long cString, String text) {
    for (int i = 0; i < text.length(); i++) {
      if (UNSAFE.getByte(cString + i) != text.charAt(i)) {
        return false;
      }
    }
    return UNSAFE.getByte(cString + text.length()) == 0;
  }
}
