package capuchin.system;

import capuchin.runtime.shadows.os.PropertyShadows;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;

/** The base of each test class. It sets the system properties, which {@code Build} reads once. */
public abstract class FrameworkCase {
  static {
    Properties properties = new Properties();
    for (String name : List.of("system", "api-35")) {
      String resource = "/capuchin/runtime/" + name + ".properties";
      try (InputStream in = FrameworkCase.class.getResourceAsStream(resource)) {
        properties.load(in);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    PropertyShadows.set(properties);
  }
}
