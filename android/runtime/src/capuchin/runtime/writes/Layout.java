package capuchin.runtime.writes;

import capuchin.hidden.ClassOrigin;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jdk.internal.misc.Unsafe;

/** The fields of a class that may matter to a later event. Only the APK's classes have statics. */
record Layout(List<Slot> instance, List<Slot> statics, Object staticBase) {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  /** These belong to the platform, and hold nothing that the app's events change. */
  private static final Pattern OPAQUE =
      Pattern.compile(
          "(java\\.(?!util\\.(?!Locale)|lang\\.AbstractStringBuilder)|jdk\\.|sun\\.|dalvik\\.|libcore\\.|org\\.robolectric\\."
              + "|capuchin\\.(?!system\\.(?!packages\\.InstalledApp)|runtime\\.(shadows\\.)?(media|web)\\.)"
              + "|android\\.(content\\.(res|pm)|icu|database\\.sqlite|graphics\\.fonts)\\.).*"
              + "|android\\.(app\\.(ActivityThread|LoadedApk|ContextImpl)|os\\.(Looper|MessageQueue)"
              + "|view\\.(Choreographer|ViewRootImpl|ThreadedRenderer)|graphics\\.Typeface)");

  private static final Pattern IGNORED = readIgnored();

  private static final ClassValue<Layout> ALL =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return read(type);
        }
      };

  /**
   * @param bytes of a primitive; 0 for a reference
   * @param name null for a field of Java's library, which goes by that of its holder
   */
  record Slot(long offset, int bytes, String name, boolean isIgnored, boolean isApps) {
    long bitsIn(Object holder) {
      return switch (bytes) {
        case Byte.BYTES -> UNSAFE.getByte(holder, offset);
        case Short.BYTES -> UNSAFE.getShort(holder, offset);
        case Integer.BYTES -> UNSAFE.getInt(holder, offset);
        default -> UNSAFE.getLong(holder, offset);
      };
    }

    Object referenceIn(Object holder) {
      return UNSAFE.getReference(holder, offset);
    }
  }

  static Layout of(Class<?> type) {
    return ALL.get(type);
  }

  private static Layout read(Class<?> type) {
    boolean isApps = ClassOrigin.isApp(type);
    List<Slot> instance = new ArrayList<>();
    List<Slot> statics = new ArrayList<>();
    Object staticBase = null;
    if (!isApps && OPAQUE.matcher(type.getName()).matches()) {
      return new Layout(instance, statics, null);
    }
    for (Field field : fieldsOf(type)) {
      if (!Modifier.isStatic(field.getModifiers())) {
        instance.add(slotOf(field, UNSAFE.objectFieldOffset(field), isApps));
      } else if (isApps) {
        statics.add(slotOf(field, UNSAFE.staticFieldOffset(field), true));
        staticBase = UNSAFE.staticFieldBase(field);
      }
    }
    if (type.getSuperclass() != null) {
      instance.addAll(of(type.getSuperclass()).instance);
    }
    return new Layout(instance, statics, staticBase);
  }

  private static Field[] fieldsOf(Class<?> type) {
    try {
      return type.getDeclaredFields();
    } catch (NoClassDefFoundError e) {
      // Apps do name classes that they lack. Reflection then shows none of the fields.
      return new Field[0];
    }
  }

  private static Slot slotOf(Field field, long offset, boolean isApps) {
    String name = field.getDeclaringClass().getName() + "." + field.getName();
    Class<?> type = field.getType();
    return new Slot(
        offset,
        type.isPrimitive() ? UNSAFE.arrayIndexScale(type.arrayType()) : 0,
        name.startsWith("java.") ? null : name,
        !isApps && IGNORED.matcher(name).matches(),
        isApps);
  }

  private static Pattern readIgnored() {
    try (InputStream in =
        Layout.class.getResourceAsStream("/capuchin/runtime/ignored-writes.txt")) {
      return Pattern.compile(
          new String(in.readAllBytes(), StandardCharsets.UTF_8)
              .lines()
              .filter(line -> !line.isBlank() && !line.startsWith("#"))
              .collect(Collectors.joining("|")));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the list of ignored fields", e);
    }
  }
}
