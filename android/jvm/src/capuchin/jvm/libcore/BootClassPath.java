package capuchin.jvm.libcore;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which classes an app on a phone gets from the platform. The JDK and the framework's jar both hold
 * more than that. Names are binary names, such as {@code java.util.Map$Entry}.
 */
public final class BootClassPath {
  /**
   * Packages for which the JDK's stand, each with "only" the classes that Android has or with all
   * "but" those that it lacks. A class that an interface of Android's names in the JDK counts as
   * present, since no proxy could implement that interface without it.
   */
  private static final String JDK_PACKAGES =
      """
      java.awt.font only NumericShaper TextAttribute
      java.beans only ChangeListenerMap IndexedPropertyChangeEvent PropertyChangeEvent \
      PropertyChangeListener PropertyChangeListenerProxy PropertyChangeSupport
      java.io
      java.lang but IO LayerInstantiationException Module ModuleLayer ProcessHandle Runtime$Version \
      ScopedValue StableValue System$Logger System$LoggerFinder Thread$Builder VirtualThread \
      WrongThreadException
      java.lang.annotation
      java.lang.constant but ModuleDesc PackageDesc
      java.lang.invoke but MethodHandleProxies SwitchPoint
      java.lang.ref
      java.lang.reflect but AccessFlag ClassFileFormatVersion InaccessibleObjectException
      java.lang.runtime but ExactConversionsSupport
      java.math
      java.net but URLPermission
      java.nio
      java.nio.channels
      java.nio.channels.spi
      java.nio.charset
      java.nio.charset.spi
      java.nio.file
      java.nio.file.attribute
      java.nio.file.spi
      java.security but PEMDecoder PEMEncoder PEMRecord URIParameter
      java.security.acl
      java.security.cert
      java.security.interfaces
      java.security.spec
      java.sql but DriverAction JDBCType PseudoColumnUsage
      java.text but CompactNumberFormat ListFormat
      java.time
      java.time.chrono
      java.time.format
      java.time.temporal
      java.time.zone
      java.util
      java.util.concurrent but StructureViolationException StructuredTaskScope
      java.util.concurrent.atomic
      java.util.concurrent.locks
      java.util.function
      java.util.jar
      java.util.logging
      java.util.prefs
      java.util.random
      java.util.regex
      java.util.stream but Gatherer Gatherers
      java.util.zip
      javax.crypto but DecapsulateException KDF KDFParameters KDFSpi KEM KEMSpi
      javax.crypto.interfaces
      javax.crypto.spec but HKDFParameterSpec
      javax.net
      javax.net.ssl
      javax.security.auth but RefreshFailedException Refreshable
      javax.security.auth.callback only Callback CallbackHandler PasswordCallback \
      UnsupportedCallbackException
      javax.security.auth.login only LoginException
      javax.security.auth.x500
      javax.security.cert
      javax.sql but XAConnection XAConnectionBuilder XADataSource
      javax.xml
      javax.xml.datatype
      javax.xml.namespace
      javax.xml.parsers
      javax.xml.transform
      javax.xml.transform.dom
      javax.xml.transform.sax
      javax.xml.transform.stream
      javax.xml.validation but SchemaFactoryConfigurationError
      javax.xml.xpath
      jdk.internal.misc only InnocuousThread TerminatingThreadLocal Unsafe VM
      jdk.net only ExtendedSocketOptions NetworkPermission SocketFlow Sockets
      org.w3c.dom but ElementTraversal
      org.w3c.dom.ls but LSLoadEvent LSProgressEvent
      org.w3c.dom.traversal only NodeFilter NodeIterator
      org.xml.sax
      org.xml.sax.ext
      org.xml.sax.helpers
      sun.misc but Signal SignalHandler
      sun.net.util
      sun.net.www
      sun.net.www.protocol.file
      sun.net.www.protocol.jar
      sun.nio.ch
      sun.nio.cs
      sun.nio.fs
      sun.reflect only CallerSensitive Reflection
      sun.security.jca
      sun.security.pkcs
      sun.security.provider only CertPathProvider X509Factory
      sun.security.provider.certpath
      sun.security.util
      sun.security.x509
      sun.util.calendar
      sun.util.locale
      """;

  /**
   * By the start of their names. The jars hold Android's own classes for these, and all of them.
   */
  private static final List<String> FRAMEWORK =
      List.of(
          "android.",
          "com.android.",
          "com.google.android.collect.",
          "com.google.android.gles_jni.",
          "com.google.android.mms.",
          "com.google.android.rappor.",
          "com.google.android.util.",
          "javax.microedition.khronos.",
          "libcore.",
          "org.apache.harmony.",
          "org.apache.http.conn.ConnectTimeoutException",
          "org.apache.http.conn.scheme.HostNameResolver",
          "org.apache.http.conn.scheme.LayeredSocketFactory",
          "org.apache.http.conn.scheme.SocketFactory",
          "org.apache.http.conn.ssl.",
          "org.apache.http.params.CoreConnectionPNames",
          "org.apache.http.params.HttpConnectionParams",
          "org.apache.http.params.HttpParams",
          "org.ccil.cowan.tagsoup.",
          "org.json.",
          "org.xmlpull.v1.");

  /** Android has these, and here they are missing, or are stand-ins or other versions. */
  private static final List<String> INCOMPLETE =
      List.of(
          "android.net.compatibility.",
          "android.net.http.",
          "android.test.",
          "com.android.internal.http.multipart.",
          "com.android.org.bouncycastle.",
          "dalvik.",
          "junit.framework.");

  /** The packages of org.apache.http.legacy for which Apache's own releases stand. */
  private static final List<String> APACHE =
      List.of("org.apache.commons.codec.", "org.apache.commons.logging.", "org.apache.http.");

  /** What those releases have and Android's copy lacks. */
  private static final List<String> ONLY_APACHES =
      List.of(
          "org.apache.commons.codec.digest.",
          "org.apache.commons.logging.impl.AvalonLogger",
          "org.apache.commons.logging.impl.Jdk13LumberjackLogger",
          "org.apache.commons.logging.impl.Log4JLogger",
          "org.apache.commons.logging.impl.LogKitLogger",
          "org.apache.commons.logging.impl.ServletContextCleaner",
          "org.apache.http.annotation.",
          "org.apache.http.client.protocol.RequestClientConnControl",
          "org.apache.http.client.utils.Idn",
          "org.apache.http.client.utils.JdkIdn",
          "org.apache.http.client.utils.Punycode",
          "org.apache.http.client.utils.Rfc3492Idn",
          "org.apache.http.impl.client.HttpRedirect",
          "org.apache.http.impl.cookie.PublicSuffix",
          "org.apache.http.io.EofSensor");

  private static final String SYSTEM_SERVER = "com.android.server.";

  private static final Map<String, Choice> CHOICES = choices();

  private record Choice(boolean only, Set<String> classes) {
    /** A nested class goes with any class around it. */
    boolean takes(String name) {
      for (int end = name.length(); end > 0; end = name.lastIndexOf('$', end - 1)) {
        if (classes.contains(name.substring(0, end))) {
          return only;
        }
      }
      return !only;
    }
  }

  private BootClassPath() {}

  /** Whether a class of this name, if the JDK or the jars hold one, is on a phone too. */
  public static boolean admits(String name) {
    return mayDiffer(name) || (startsWithAny(name, FRAMEWORK) && !name.startsWith(SYSTEM_SERVER));
  }

  /**
   * Whether a phone may have this class, or a member of it, that is missing here. If not, an app
   * that fails to link with it fails on a phone too.
   */
  public static boolean mayDiffer(String name) {
    return isFromJdk(name) || startsWithAny(name, INCOMPLETE) || isInApacheHttp(name);
  }

  /**
   * Whether it is in the shared library org.apache.http.legacy, which only some apps get. Such a
   * class may differ from Android's, but is not missing.
   */
  public static boolean isInApacheHttp(String name) {
    return startsWithAny(name, APACHE)
        ? !startsWithAny(name, FRAMEWORK) && !startsWithAny(name, ONLY_APACHES)
        : name.equals("android.net.http.AndroidHttpClient");
  }

  /** Whether Android has this class and the JDK's stands for it. */
  public static boolean isFromJdk(String name) {
    int dot = name.lastIndexOf('.');
    Choice choice = CHOICES.get(name.substring(0, Math.max(dot, 0)));
    return choice != null && choice.takes(name.substring(dot + 1));
  }

  private static boolean startsWithAny(String name, List<String> starts) {
    for (String start : starts) {
      if (name.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  private static Map<String, Choice> choices() {
    Map<String, Choice> choices = new HashMap<>();
    for (String line : JDK_PACKAGES.split("\n")) {
      List<String> words = List.of(line.split(" "));
      List<String> classes = words.subList(Math.min(2, words.size()), words.size());
      choices.put(words.getFirst(), new Choice(words.contains("only"), Set.copyOf(classes)));
    }
    return choices;
  }
}
