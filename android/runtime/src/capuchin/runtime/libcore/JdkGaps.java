package capuchin.runtime.libcore;

import android.util.Log;
import capuchin.hidden.Reflect;
import java.io.FileDescriptor;
import java.nio.ByteBuffer;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Members of libcore that the framework uses and the JDK lacks. The linker redirects to them. */
public final class JdkGaps {
  public static Boolean is24Hour;

  private JdkGaps() {}

  public static void ignore(String library) {}

  public static int numberOf(FileDescriptor descriptor) {
    return Reflect.<Integer>get(descriptor, "fd");
  }

  public static void setNumber(FileDescriptor descriptor, int number) {
    Reflect.set(descriptor, "fd", number);
  }

  public static FileDescriptor release(FileDescriptor descriptor) {
    FileDescriptor released = new FileDescriptor();
    setNumber(released, numberOf(descriptor));
    setNumber(descriptor, -1);
    return released;
  }

  public static long ownerOf(FileDescriptor descriptor) {
    return 0;
  }

  public static void setOwner(FileDescriptor descriptor, long owner) {}

  public static boolean isSocket(FileDescriptor descriptor) {
    return false;
  }

  public static void log(String message) {
    Log.w("System", message);
  }

  public static void log(String message, Throwable thrown) {
    Log.w("System", message, thrown);
  }

  public static void leaveToCollector(ByteBuffer buffer) {}

  public static byte[] arrayOf(ByteBuffer buffer) {
    return Reflect.get(buffer, "hb");
  }

  public static int arrayOffsetOf(ByteBuffer buffer) {
    return Reflect.<Integer>get(buffer, "offset");
  }

  public static void set24Hours(Boolean preferred) {
    is24Hour = preferred;
  }

  public static Map.Entry<?, ?> eldest(LinkedHashMap<?, ?> map) {
    return map.firstEntry();
  }

  public static String gmtOffset(boolean withGmt, boolean withColon, int offsetMillis) {
    int minutes = Math.abs(offsetMillis) / 60_000;
    return String.format(
        Locale.ROOT,
        "%s%s%02d%s%02d",
        withGmt ? "GMT" : "",
        offsetMillis < 0 ? "-" : "+",
        minutes / 60,
        withColon ? ":" : "",
        minutes % 60);
  }

  public static int firstDayOfWeek(Locale locale, int fallback) {
    return Calendar.getInstance(locale).getFirstDayOfWeek();
  }
}
