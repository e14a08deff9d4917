package capuchin.jvm.jdk;

import capuchin.jvm.hotspot.Fields;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;

/** The JDK's global state that an app can change, as it was before the app's process started. */
public final class JdkState {
  private static final List<Field> SETTINGS =
      List.of(
          Fields.of("java.lang.Thread", "defaultUncaughtExceptionHandler"),
          Fields.of("java.util.Locale", "defaultLocale"),
          Fields.of("java.util.Locale", "defaultDisplayLocale"),
          Fields.of("java.util.Locale", "defaultFormatLocale"),
          Fields.of("java.util.TimeZone", "defaultTimeZone"),
          Fields.of("java.net.Authenticator", "theAuthenticator"),
          Fields.of("java.net.CookieHandler", "cookieHandler"),
          Fields.of("java.net.ProxySelector", "theProxySelector"),
          Fields.of("java.net.ResponseCache", "theResponseCache"),
          Fields.of("java.net.DatagramSocket", "factory"),
          Fields.of("java.net.ServerSocket", "factory"),
          Fields.of("java.net.Socket", "factory"),
          Fields.of("java.net.URL", "factory"),
          Fields.of("java.net.URLConnection", "factory"),
          Fields.of("java.net.URLConnection", "fileNameMap"),
          Fields.of("javax.net.ssl.HttpsURLConnection", "defaultHostnameVerifier"),
          Fields.of("javax.net.ssl.HttpsURLConnection", "defaultSSLSocketFactory"),
          Fields.of("javax.net.ssl.SSLContext", "defaultContext"),
          Fields.of("sun.security.jca.Providers", "providerList"));

  private static final List<Field> TABLES =
      List.of(
          Fields.of("java.lang.System", "props"),
          Fields.of("java.security.Security", "props"),
          Fields.of("java.net.URL", "handlers"),
          Fields.of("sun.nio.ch.FileLockTable", "lockMap"));

  private static final Field THREAD_NUMBER = Fields.of("java.lang.Thread$ThreadNumbering", "next");
  private static final Field FORK_JOIN_NUMBER = Fields.of(ForkJoinPool.class.getName(), "poolIds");
  private static final AtomicInteger POOL_NUMBER =
      Fields.getStatic(
          "java.util.concurrent.Executors$DefaultThreadFactory", "poolNumber", AtomicInteger.class);
  private static final AtomicInteger TIMER_NUMBER =
      Fields.getStatic("java.util.Timer", "nextSerialNumber", AtomicInteger.class);

  private final Map<Field, Object> references = new HashMap<>();
  private final Map<Field, Map<Object, Object>> tableContents = new HashMap<>();
  private final InputStream in = System.in;
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final boolean followsRedirects = HttpURLConnection.getFollowRedirects();

  private JdkState() {}

  public static JdkState capture() {
    JdkState state = new JdkState();
    for (Field setting : SETTINGS) {
      state.references.put(setting, Fields.getStatic(setting));
    }
    for (Field table : TABLES) {
      state.references.put(table, Fields.getStatic(table));
      state.tableContents.put(table, new HashMap<>(contents(table)));
    }
    return state;
  }

  public void restore() {
    references.forEach(Fields::setStatic);
    tableContents.forEach(
        (table, saved) -> {
          contents(table).keySet().retainAll(saved.keySet());
          contents(table).putAll(saved);
        });
    System.setIn(in);
    System.setOut(out);
    System.setErr(err);
    HttpURLConnection.setFollowRedirects(followsRedirects);
    renewCommonPool();
    LoggingState.resetIfUsed();
  }

  /** Makes the names of threads and pools the same in every process. */
  public static void restartNumbering() {
    Fields.setStaticInt(THREAD_NUMBER, 2);
    Fields.setStaticInt(FORK_JOIN_NUMBER, 0);
    POOL_NUMBER.set(1);
    TIMER_NUMBER.set(0);
  }

  @SuppressWarnings("unchecked")
  private static Map<Object, Object> contents(Field table) {
    return (Map<Object, Object>) Fields.getStatic(table);
  }

  /** Its workers were app threads. The object must stay, since compiled code holds it. */
  private static void renewCommonPool() {
    try {
      Constructor<ForkJoinPool> constructor = ForkJoinPool.class.getDeclaredConstructor(byte.class);
      constructor.setAccessible(true);
      ForkJoinPool fresh = constructor.newInstance((byte) 0);
      for (Field field : ForkJoinPool.class.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !field.getName().equals("container")) {
          field.setAccessible(true);
          field.set(ForkJoinPool.commonPool(), field.get(fresh));
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot renew this JDK's common pool", e);
    }
  }
}
