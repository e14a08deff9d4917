package capuchin.runtime.crypto;

import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashSet;
import java.util.Set;

/** Offers the services of another provider, which is made only when one of them is asked for. */
abstract class LazyProvider extends Provider {
  private static final long serialVersionUID = 1L;

  LazyProvider(String name, String version, String description) {
    super(name, version, description);
  }

  abstract Provider source();

  /** Whether to pass on a service, if the source has it. This must not make the source. */
  abstract boolean offers(String type, String algorithm);

  /** Those that a subclass has put in come first. */
  @Override
  public final Service getService(String type, String algorithm) {
    Service own = super.getService(type, algorithm);
    if (own != null || !offers(type, algorithm)) {
      return own;
    }
    Service found = source().getService(type, algorithm);
    return found == null ? null : new Borrowed(this, found);
  }

  @Override
  public final Set<Service> getServices() {
    Set<Service> services = new LinkedHashSet<>(super.getServices());
    for (Service service : source().getServices()) {
      if (getService(service.getType(), service.getAlgorithm()) instanceof Borrowed borrowed) {
        services.add(borrowed);
      }
    }
    return services;
  }

  /** {@code Security.getAlgorithms} lists these. */
  @Override
  public final Enumeration<Object> keys() {
    return Collections.enumeration(keySet());
  }

  @Override
  public final Set<Object> keySet() {
    Set<Object> keys = new LinkedHashSet<>(super.keySet());
    getServices().forEach(service -> keys.add(service.getType() + "." + service.getAlgorithm()));
    return keys;
  }

  /** {@code Security.getProviders} filters by these. */
  @Override
  public final String getProperty(String key) {
    String own = super.getProperty(key);
    String[] parts = key.replaceFirst("^Alg\\.Alias\\.", "").split("[. ]", 2);
    return own == null && parts.length == 2 && offers(parts[0], parts[1])
        ? source().getProperty(key)
        : own;
  }

  private static final class Borrowed extends Service {
    private final Service real;

    Borrowed(Provider provider, Service real) {
      super(provider, real.getType(), real.getAlgorithm(), real.getClassName(), null, null);
      this.real = real;
    }

    @Override
    public Object newInstance(Object parameter) throws NoSuchAlgorithmException {
      return real.newInstance(parameter);
    }

    @Override
    public boolean supportsParameter(Object parameter) {
      return real.supportsParameter(parameter);
    }
  }
}
