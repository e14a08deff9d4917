package capuchin.index;

import java.util.List;
import java.util.Set;

/** Which class files an app on a phone gets from the platform. Both sources hold more than that. */
final class BootClassPath {
  static final List<String> JDK_MODULES =
      List.of(
          "java.base",
          "java.desktop",
          "java.logging",
          "java.prefs",
          "java.sql",
          "java.xml",
          "jdk.unsupported");

  /** Beside all of java.*. */
  private static final Set<String> JDK_PACKAGES =
      Set.of(
          "javax/crypto",
          "javax/crypto/interfaces",
          "javax/crypto/spec",
          "javax/net",
          "javax/net/ssl",
          "javax/security/auth",
          "javax/security/auth/x500",
          "javax/security/cert",
          "javax/sql",
          "javax/xml",
          "javax/xml/datatype",
          "javax/xml/namespace",
          "javax/xml/parsers",
          "javax/xml/transform",
          "javax/xml/transform/dom",
          "javax/xml/transform/sax",
          "javax/xml/transform/stream",
          "javax/xml/validation",
          "javax/xml/xpath",
          "org/w3c/dom",
          "org/w3c/dom/ls",
          "org/w3c/dom/traversal",
          "org/xml/sax",
          "org/xml/sax/ext",
          "org/xml/sax/helpers");

  /** Android has only these of their packages; mail and SASL libraries bring the rest. */
  private static final Set<String> JDK_CLASSES =
      Set.of(
          "javax/security/auth/callback/Callback.class",
          "javax/security/auth/callback/CallbackHandler.class",
          "javax/security/auth/callback/PasswordCallback.class",
          "javax/security/auth/callback/UnsupportedCallbackException.class",
          "javax/security/auth/login/LoginException.class",
          "sun/misc/Unsafe.class");

  /** The framework's jar also holds the system server, and the libraries that it uses. */
  private static final List<String> SYSTEM_SERVER_PREFIXES =
      List.of(
          "co/nstant/",
          "com/android/server/",
          "com/google/security/",
          "com/ibm/",
          "javax/annotation/",
          "org/apache/commons/",
          "org/chromium/");

  private BootClassPath() {}

  static boolean hasJdkClass(String file) {
    String folder = file.substring(0, Math.max(0, file.lastIndexOf('/')));
    return file.startsWith("java/") || JDK_PACKAGES.contains(folder) || JDK_CLASSES.contains(file);
  }

  static boolean hasFrameworkClass(String file) {
    return SYSTEM_SERVER_PREFIXES.stream().noneMatch(file::startsWith);
  }
}
