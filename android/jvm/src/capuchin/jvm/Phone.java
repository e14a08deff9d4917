package capuchin.jvm;

import java.util.List;
import java.util.function.Predicate;
import jdk.internal.access.JavaLangAccess;

/** What the Android side tells the Java library. The settings outlive processes. */
public final class Phone {
  private static volatile String tempDirectory = "/data/local/tmp";
  private static volatile int targetSdk = Integer.MAX_VALUE;
  private static volatile String release = "";
  private static volatile boolean networkAllowed;
  private static volatile List<String> allowedHosts = List.of();
  private static volatile Internet internet;
  private static volatile boolean connected;
  private static volatile boolean startsOffline;
  private static volatile Runnable networkPolicy;
  private static volatile Predicate<Class<?>> finalizable;

  private Phone() {}

  /** Sets the {@code java.io.tmpdir} that a process starts with. */
  public static void setTempDirectory(String path) {
    tempDirectory = path;
  }

  public static String tempDirectory() {
    return tempDirectory;
  }

  /** Sets the app's {@code targetSdkVersion}: libcore keeps old behaviour for old apps. */
  public static void setTargetSdk(int level) {
    targetSdk = level;
  }

  /** Whether the caller is a thread of an app that targets an API level below {@code level}. */
  public static boolean appTargetsBelow(int level) {
    return targetSdk < level && AppProcess.isAppThread();
  }

  /** Android's version, as in "16". */
  public static void setRelease(String version) {
    release = version;
  }

  public static String release() {
    return release;
  }

  /** Lets the app use the host's network. It is off unless this is called. */
  public static void allowNetwork(boolean allowed) {
    networkAllowed = allowed;
  }

  public static boolean isNetworkAllowed() {
    return networkAllowed;
  }

  /** If there are any, the host's network leads only to these names and numeric addresses. */
  public static void setAllowedHosts(List<String> hosts) {
    allowedHosts = List.copyOf(hosts);
  }

  public static List<String> allowedHosts() {
    return allowedHosts;
  }

  /** Has it stand in for every host that the app may not really reach. Null for none. */
  public static void setInternet(Internet simulated) {
    internet = simulated;
  }

  public static Internet internet() {
    return internet;
  }

  /** Whether there are servers to reach, be they real or simulated. */
  public static boolean hasServers() {
    return networkAllowed || internet != null;
  }

  public static void setStartsOffline(boolean isOffline) {
    startsOffline = isOffline;
  }

  /** Whether a fresh install finds the phone on Wi-Fi. */
  public static boolean startsConnected() {
    return hasServers() && !startsOffline;
  }

  /** Whether the phone is on Wi-Fi or mobile data. Only the simulated internet heeds it. */
  public static void setConnected(boolean isConnected) {
    connected = isConnected;
  }

  public static boolean isConnected() {
    return connected;
  }

  /** Sets what runs before each name look-up and connect. It may throw to forbid them. */
  public static void setNetworkPolicy(Runnable check) {
    networkPolicy = check;
  }

  public static void checkNetworkPolicy() {
    Runnable check = networkPolicy;
    if (check != null) {
      check.run();
    }
  }

  /**
   * Names the classes outside the JDK whose finalizers may run: those that free native memory and
   * call no app code. By default there are none, because finalizers run at random times.
   */
  public static void setFinalizable(Predicate<Class<?>> classes) {
    finalizable = classes;
  }

  /** Stands in for the finalizer thread's call of {@code finalize}. */
  public static void invokeFinalize(JavaLangAccess access, Object object) throws Throwable {
    Class<?> type = object.getClass();
    Predicate<Class<?>> allowed = finalizable;
    if (type.getClassLoader() == null || (allowed != null && allowed.test(type))) {
      access.invokeFinalize(object);
    }
  }
}
