package capuchin.jvm.hotspot;

import jdk.internal.misc.Unsafe;

/** What the JDK remembers in a {@code Class}: enum constants, and annotations that hold some. */
public final class ClassCaches {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long[] OFFSETS = {
    offsetOf("enumConstants"),
    offsetOf("enumConstantDirectory"),
    offsetOf("annotationData"),
    offsetOf("annotationType"),
    offsetOf("reflectionData"),
  };

  private ClassCaches() {}

  public static void clear(Class<?> type) {
    for (long offset : OFFSETS) {
      UNSAFE.putReference(type, offset, null);
    }
  }

  private static long offsetOf(String field) {
    return UNSAFE.objectFieldOffset(Class.class, field);
  }
}
