package capuchin.runtime.shadows;

import android.app.AppComponentFactory;
import android.app.LoadedApk;
import android.content.Context;
import android.content.pm.ApplicationInfo;
import android.net.INetworkStatsService;
import android.net.TrafficStats;
import android.os.Binder;
import android.os.Bundle;
import android.os.GraphicsEnvironment;
import android.os.IBinder;
import android.os.Process;
import android.os.ServiceManager;
import android.util.Log;
import capuchin.hidden.Reflect;
import capuchin.jvm.AppProcess;
import capuchin.runtime.programs.Logcat;
import capuchin.system.binder.Refusal;
import capuchin.system.binder.ServiceRegistry;
import capuchin.system.process.AppIdentity;
import java.util.List;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Ties the framework to the process that is now running: its services, classes and identity. */
public final class ProcessShadows {
  private static ServiceRegistry services = new ServiceRegistry();
  private static ClassLoader appClasses;

  private ProcessShadows() {}

  public static void enter(ServiceRegistry registry, ClassLoader loader) {
    services = registry;
    appClasses = loader;
  }

  public static ClassLoader appClasses() {
    return appClasses;
  }

  @Implements(ServiceManager.class)
  public static final class ShadowServiceManager {
    @Implementation
    public static IBinder getService(String name) {
      return services.find(name);
    }

    @Implementation
    public static IBinder checkService(String name) {
      return services.find(name);
    }

    @Implementation
    public static IBinder waitForService(String name) {
      return services.find(name);
    }

    @Implementation
    public static boolean isDeclared(String name) {
      return false;
    }
  }

  @Implements(LoadedApk.class)
  public static final class ShadowLoadedApk {
    @RealObject private LoadedApk apk;

    @Implementation
    public void createOrUpdateClassLoaderLocked(List<String> addedPaths) {
      ApplicationInfo info = apk.getApplicationInfo();
      ClassLoader loader =
          info.uid == AppIdentity.UID ? appClasses : ClassLoader.getSystemClassLoader();
      Reflect.set(apk, "mDefaultClassLoader", loader);
      AppComponentFactory factory = Reflect.call(apk, "createAppFactory", info, loader);
      Reflect.set(apk, "mAppComponentFactory", factory);
      Reflect.set(
          apk, "mClassLoader", factory.instantiateClassLoader(loader, new ApplicationInfo(info)));
    }
  }

  @Implements(Process.class)
  public static final class ShadowProcess {
    @Implementation
    public static void sendSignal(int pid, int signal) {
      if (pid == AppIdentity.PID && signal == Process.SIGNAL_KILL) {
        AppProcess.exit(signal);
      }
    }

    @Implementation
    public static int[] getExclusiveCores() {
      return new int[0];
    }
  }

  @Implements(Binder.class)
  public static final class ShadowBinder {
    @Implementation
    public static int getCallingUid() {
      return AppIdentity.UID;
    }

    @Implementation
    public static int getCallingPid() {
      return AppIdentity.PID;
    }
  }

  @Implements(Log.class)
  public static final class ShadowLog {
    private static final String LEVELS = "??VDIWEA";
    private static final int MAX_PAYLOAD = 4068;

    @Implementation
    public static boolean isLoggable(String tag, int level) {
      return level >= Log.INFO;
    }

    @Implementation(methodName = "println_native")
    public static int println(int buffer, int level, String tag, String message) {
      if (message == null) {
        throw Refusal.of(new NullPointerException("println needs a message"));
      }
      System.err.println(
          LEVELS.charAt(Math.clamp(level, 0, Log.ASSERT)) + "/" + tag + ": " + message);
      Logcat.logged(level, tag, message);
      return message.length();
    }

    @Implementation(methodName = "logger_entry_max_payload_native")
    public static int maxPayload() {
      return MAX_PAYLOAD;
    }
  }

  /** It would wrap the one before it, in every process. */
  @Implements(className = "android.app.ActivityThread$AndroidOs", maxSdk = 36)
  public static final class ShadowAndroidOs {
    @Implementation
    public static void install() {}
  }

  /** The same class, as Android 17 names it. */
  @Implements(className = "android.app.AndroidForwardingOs", minSdk = 37)
  public static final class ShadowAndroidForwardingOs {
    @Implementation
    public static void install() {}
  }

  /** It chooses a GPU driver. */
  @Implements(GraphicsEnvironment.class)
  public static final class ShadowGraphicsEnvironment {
    @Implementation
    public static void setup(Context context, Bundle coreSettings) {}
  }

  /** The app has no sockets to tag. */
  @Implements(TrafficStats.class)
  public static final class ShadowTrafficStats {
    @Implementation
    public static void init(Context context) {}

    @Implementation
    public static INetworkStatsService getStatsService() {
      return INetworkStatsService.Stub.asInterface(services.find(Context.NETWORK_STATS_SERVICE));
    }
  }
}
