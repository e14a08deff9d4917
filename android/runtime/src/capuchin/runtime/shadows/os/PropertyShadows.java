package capuchin.runtime.shadows.os;

import android.os.SystemProperties;
import capuchin.runtime.shadows.Originals;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Properties;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/**
 * System properties are kept in Java, since {@code Build} reads them before any native code loads.
 */
public final class PropertyShadows {
  private static final Properties PROPERTIES = new Properties();

  private PropertyShadows() {}

  public static void set(Properties properties) {
    PROPERTIES.putAll(properties);
  }

  public static List<String> names() {
    return PROPERTIES.stringPropertyNames().stream().sorted().toList();
  }

  /** Sets a property that the host library reads. */
  public static void setNative(String name, String value) {
    Originals.call(SystemProperties.class, SystemProperties.class, "native_set", name, value);
  }

  @Implements(value = SystemProperties.class, callNativeMethodsByDefault = true)
  public static final class ShadowSystemProperties {
    @Implementation(methodName = "native_get")
    public static String get(String name, String fallback) {
      return PROPERTIES.getProperty(name, fallback == null ? "" : fallback);
    }

    @Implementation(methodName = "native_get_int")
    public static int getInt(String name, int fallback) {
      return (int) getLong(name, fallback);
    }

    @Implementation(methodName = "native_get_long")
    public static long getLong(String name, long fallback) {
      Long value = Longs.tryParse(get(name, ""));
      return value == null ? fallback : value;
    }

    @Implementation(methodName = "native_get_boolean")
    public static boolean getBoolean(String name, boolean fallback) {
      return switch (get(name, "")) {
        case "1", "y", "yes", "on", "true" -> true;
        case "0", "n", "no", "off", "false" -> false;
        default -> fallback;
      };
    }

    @Implementation(methodName = "native_find")
    public static long findHandle(String name) {
      return 0;
    }

    @Implementation(methodName = "native_add_change_callback")
    public static void addChangeCallback() {}

    @Implementation(methodName = "native_report_sysprop_change")
    public static void reportChange() {}

    /** An app may not change them, and the framework only does to tell other processes. */
    @Implementation(methodName = "native_set")
    public static void set(String name, String value) {}
  }
}
