package capuchin.jvm.libcore;

import capuchin.jvm.Phone;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Android's system properties, laid over the JVM's, which the JDK still needs as they are. What the
 * app sets is stored among the JVM's, and so goes when the process is killed.
 */
public final class SystemProperties {
  /** Android ignores attempts to change these. */
  private static final Map<String, String> FIXED =
      Map.ofEntries(
          Map.entry("file.encoding", "UTF-8"),
          Map.entry("file.separator", "/"),
          Map.entry("java.class.path", "."),
          Map.entry("java.class.version", "50.0"),
          Map.entry("java.home", "/apex/com.android.art"),
          Map.entry("java.library.path", "/system/lib64:/system_ext/lib64"),
          Map.entry("java.runtime.name", "Android Runtime"),
          Map.entry("java.runtime.version", "0.9"),
          Map.entry("java.specification.name", "Dalvik Core Library"),
          Map.entry("java.specification.vendor", "The Android Project"),
          Map.entry("java.specification.version", "0.9"),
          Map.entry("java.vendor", "The Android Project"),
          Map.entry("java.vendor.url", "http://www.android.com/"),
          Map.entry("java.version", "0"),
          Map.entry("java.vm.name", "Dalvik"),
          Map.entry("java.vm.specification.name", "Dalvik Virtual Machine Specification"),
          Map.entry("java.vm.specification.vendor", "The Android Project"),
          Map.entry("java.vm.specification.version", "0.9"),
          Map.entry("java.vm.vendor", "The Android Project"),
          Map.entry("java.vm.version", "2.1.0"),
          Map.entry("line.separator", "\n"),
          Map.entry("os.arch", "aarch64"),
          Map.entry("os.name", "Linux"),
          Map.entry("os.version", "6.6.30-android15"),
          Map.entry("path.separator", ":"),
          Map.entry("user.dir", "/"),
          Map.entry("user.name", "root"));

  private static final String TEMP_DIRECTORY = "java.io.tmpdir";

  /** Marks the app's value of a property for which the JVM has its own. */
  private static final String APPS = "capuchin.app.";

  private SystemProperties() {}

  public static String getProperty(String key) {
    String initial = initialValue(key);
    return initial != null
        ? System.getProperty(APPS + key, initial)
        : FIXED.getOrDefault(key, System.getProperty(key));
  }

  public static String getProperty(String key, String fallback) {
    String value = getProperty(key);
    return value != null ? value : fallback;
  }

  public static String setProperty(String key, String value) {
    String old = getProperty(key);
    if (!FIXED.containsKey(key)) {
      System.setProperty(storedKey(key), value);
    }
    return old;
  }

  public static String clearProperty(String key) {
    String old = getProperty(key);
    if (!FIXED.containsKey(key)) {
      System.clearProperty(storedKey(key));
    }
    return old;
  }

  /** A snapshot, through which properties can also be set. */
  public static Properties getProperties() {
    Set<String> keys = new TreeSet<>(System.getProperties().stringPropertyNames());
    keys.addAll(FIXED.keySet());
    keys.add("http.agent");
    keys.removeIf(key -> key.startsWith(APPS) || key.startsWith("sun.") || key.startsWith("jdk."));
    Properties snapshot = new WriteThrough();
    snapshot.putAll(
        keys.stream().collect(Collectors.toMap(key -> key, SystemProperties::getProperty)));
    return snapshot;
  }

  public static void setProperties(Properties properties) {
    if (properties != null) {
      properties
          .stringPropertyNames()
          .forEach(key -> setProperty(key, properties.getProperty(key)));
    }
  }

  static String tempDirectory() {
    return getProperty(TEMP_DIRECTORY);
  }

  private static String storedKey(String key) {
    return initialValue(key) != null ? APPS + key : key;
  }

  /** Null unless this is one of the properties that Android sets and an app may change. */
  private static String initialValue(String key) {
    return switch (key) {
      case TEMP_DIRECTORY -> Phone.tempDirectory();
      case "user.home" -> "";
      case "http.agent" -> "Dalvik/2.1.0 (Linux; U; Android " + Phone.release() + ")";
      default -> null;
    };
  }

  private static final class WriteThrough extends Properties {
    private static final long serialVersionUID = 1L;

    @Override
    public synchronized Object put(Object key, Object value) {
      if (key instanceof String name && value instanceof String text) {
        SystemProperties.setProperty(name, text);
      }
      return super.put(key, value);
    }
  }
}
