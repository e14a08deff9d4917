package capuchin.jvm.libcore;

import capuchin.jvm.AppProcess;
import java.net.URLStreamHandler;
import java.net.URLStreamHandlerFactory;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.HttpsURLConnection;

/** Puts Android's own HTTP client, a fork of OkHttp in the framework's jar, behind {@code URL}. */
public final class Urls {
  private static final String OKHTTP = "com.android.okhttp.";

  /** The sets of {@code URI}'s parser for the rest of a host's label: digits, "-" and letters. */
  private static final long LABEL_LOW = 0x3ff200000000000L;

  private static final long LABEL_HIGH = 0x7fffffe07fffffeL;

  private Urls() {}

  /** Android takes "a_b.example" for a host, where the JDK finds none. */
  public static long withUnderscoreInHosts(Object parser, int start, int end, long low, long high) {
    return low == LABEL_LOW && high == LABEL_HIGH ? high | 1L << ('_' - Long.SIZE) : high;
  }

  public static URLStreamHandler createHandler(URLStreamHandlerFactory factory, String protocol) {
    if (!AppProcess.isAppThread() || factory.getClass().getClassLoader() != null) {
      return factory.createURLStreamHandler(protocol);
    }
    return switch (protocol) {
      case "http" -> handler("HttpHandler");
      case "https" -> handler("HttpsHandler");
      case "mailto" -> null;
      default -> factory.createURLStreamHandler(protocol);
    };
  }

  /** The JDK's default refuses every name, since its client checks them elsewhere. */
  public static HostnameVerifier getDefaultHostnameVerifier() {
    HostnameVerifier verifier = HttpsURLConnection.getDefaultHostnameVerifier();
    if (verifier.getClass().getClassLoader() != null) {
      return verifier;
    }
    try {
      return (HostnameVerifier)
          Classes.ofFramework(OKHTTP + "internal.tls.OkHostnameVerifier")
              .getField("INSTANCE")
              .get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the framework has no verifier of host names", e);
    }
  }

  private static URLStreamHandler handler(String name) {
    try {
      return (URLStreamHandler) Classes.ofFramework(OKHTTP + name).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the framework has no " + name, e);
    }
  }
}
