package capuchin.system.components;

import static android.app.Service.START_FLAG_REDELIVERY;
import static android.app.Service.START_NOT_STICKY;
import static android.app.Service.START_REDELIVER_INTENT;
import static android.app.Service.START_STICKY;

import android.app.ActivityManager;
import android.app.IApplicationThread;
import android.app.IServiceConnection;
import android.app.RemoteServiceException.ForegroundServiceDidNotStartInTimeException;
import android.app.ServiceStartArgs;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.ParceledListSlice;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.res.CompatibilityInfo;
import android.os.Binder;
import android.os.Build;
import android.os.IBinder;
import android.os.RemoteException;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.apps.OtherServices;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Parcels;
import capuchin.system.packages.Components;
import capuchin.system.packages.LocationPackage;
import capuchin.system.packages.OtherApps;
import capuchin.system.packages.Permissions;
import capuchin.system.process.AppIdentity;
import capuchin.system.process.AppThreadProxy;
import capuchin.system.process.Timers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The app's started and bound services. One lives while it is started or held by a binding. */
public final class Services {
  private static final class Service {
    final ServiceInfo info;
    final Map<Intent.FilterComparison, Binding> bindings = new LinkedHashMap<>();

    /** Null while there is no instance. */
    IBinder token;

    boolean started;
    boolean foreground;

    /** It was started with a promise to call {@code startForeground}, and has not yet. */
    boolean owesForeground;

    int lastStartId;
    Intent lastIntent;

    /** What {@code onStartCommand} returned last. */
    int startMode = START_NOT_STICKY;

    Service(ServiceInfo info) {
      this.info = info;
    }
  }

  /**
   * All the connections that were made with equal intents; {@code onBind} is called once for them.
   */
  private static final class Binding {
    final Intent intent;
    final IBinder token = new Binder();
    final List<Connection> connections = new ArrayList<>();
    boolean requested;
    boolean published;
    boolean wantsRebind;
    IBinder binder;

    Binding(Intent intent) {
      this.intent = intent;
    }
  }

  private record Connection(IServiceConnection client, boolean keepsAlive) {}

  private static final Duration FOREGROUND_DEADLINE = Duration.ofSeconds(30);

  private final Components components;
  private final AppThreadProxy app;
  private final Permissions permissions;
  private final Timers timers;
  private final Map<ComponentName, Service> services = new LinkedHashMap<>();
  private List<Service> toRestart = List.of();

  private final Map<String, Supplier<IBinder>> ofPlayServices = new HashMap<>();

  public Services(
      Components components, Permissions permissions, AppThreadProxy app, Timers timers) {
    this.permissions = permissions;
    this.timers = timers;
    this.components = components;
    this.app = app;
  }

  /** Null when no service takes the intent. */
  public ComponentName start(Intent intent, String type) {
    Service service = resolve(intent, type);
    if (service == null) {
      return null;
    }
    deliverStart(service, Parcels.copy(intent), 0);
    return service.info.getComponentName();
  }

  private void deliverStart(Service service, Intent intent, int flags) {
    service.started = true;
    service.lastIntent = intent;
    update(service);
    ServiceStartArgs arguments =
        new ServiceStartArgs(
            false, ++service.lastStartId, flags, intent == null ? null : Parcels.copy(intent));
    IBinder token = service.token;
    app.send(
        thread -> thread.scheduleServiceArgs(token, new ParceledListSlice<>(List.of(arguments))));
  }

  void noteStartMode(IBinder token, int mode) {
    Service service = withToken(token);
    if (service != null) {
      service.startMode = mode;
    }
  }

  /** The same, but the app crashes unless the service soon calls {@code startForeground}. */
  ComponentName startInForeground(Intent intent, String type) {
    ComponentName name = start(intent, type);
    Service service = services.get(name);
    if (service != null
        && !service.foreground
        && components.app().targetSdk() >= Build.VERSION_CODES.O) {
      service.owesForeground = true;
      timers.after(FOREGROUND_DEADLINE, () -> punishBrokenPromise(service));
    }
    return name;
  }

  private void punishBrokenPromise(Service service) {
    if (service.owesForeground && services.containsValue(service)) {
      ComponentName name = service.info.getComponentName();
      app.send(
          thread ->
              thread.scheduleCrash(
                  "Context.startForegroundService() did not then call Service.startForeground(): "
                      + name.flattenToShortString(),
                  ForegroundServiceDidNotStartInTimeException.TYPE_ID,
                  ForegroundServiceDidNotStartInTimeException.createExtrasForService(name)));
    }
  }

  /** Returns whether it was running. */
  boolean stop(Intent intent, String type) {
    Service service = resolve(intent, type);
    return service != null && service.token != null && stopSelf(service.token, -1);
  }

  boolean stopSelf(IBinder token, int startId) {
    Service service = withToken(token);
    if (service == null || startId >= 0 && startId != service.lastStartId) {
      return false;
    }
    service.started = false;
    update(service);
    return true;
  }

  public boolean bind(Intent intent, String type, IServiceConnection client, long flags) {
    Service service = resolve(intent, type);
    if (service == null) {
      return bindOther(intent, client);
    }
    Intent copy = Parcels.copy(intent);
    Binding binding =
        service.bindings.computeIfAbsent(
            new Intent.FilterComparison(copy), key -> new Binding(copy));
    binding.connections.add(new Connection(client, (flags & Context.BIND_AUTO_CREATE) != 0));
    if (binding.published) {
      tell(client, service, binding.binder, false);
    }
    if (binding.wantsRebind) {
      binding.wantsRebind = false;
      requestBinder(service, binding, true);
    }
    update(service);
    return true;
  }

  public boolean unbind(IServiceConnection client) {
    boolean found = false;
    for (Service service : services.values()) {
      for (Binding binding : service.bindings.values()) {
        if (binding.connections.removeIf(connection -> connection.client() == client)) {
          found = true;
          if (binding.connections.isEmpty() && binding.requested) {
            releaseBinder(service, binding);
          }
        }
      }
      update(service);
    }
    return found;
  }

  void publish(IBinder token, Intent intent, IBinder bindToken, IBinder binder) {
    Binding binding = bindingOf(token, intent, bindToken);
    if (binding != null) {
      binding.published = true;
      binding.binder = binder;
      binding.connections.forEach(
          connection -> tell(connection.client(), withToken(token), binder, false));
    }
  }

  /** The service's {@code onUnbind} returned true. */
  void wantRebind(IBinder token, Intent intent, IBinder bindToken) {
    Binding binding = bindingOf(token, intent, bindToken);
    if (binding != null && binding.connections.isEmpty()) {
      binding.wantsRebind = true;
    } else if (binding != null) {
      requestBinder(withToken(token), binding, true);
    }
  }

  void setForeground(IBinder token, boolean foreground, int types) {
    Service service = withToken(token);
    if (service != null) {
      if (foreground) {
        ForegroundRules.check(service.info, types, permissions);
        service.owesForeground = false;
      }
      service.foreground = foreground;
    }
  }

  List<ActivityManager.RunningServiceInfo> running() {
    List<ActivityManager.RunningServiceInfo> infos = new ArrayList<>();
    for (Service service : services.values()) {
      if (service.token != null) {
        ActivityManager.RunningServiceInfo info = new ActivityManager.RunningServiceInfo();
        info.service = service.info.getComponentName();
        info.process = service.info.processName;
        info.pid = AppIdentity.PID;
        info.uid = AppIdentity.UID;
        info.started = service.started;
        info.foreground = service.foreground;
        infos.add(info);
      }
    }
    return infos;
  }

  /**
   * A service in the foreground that asked for it is restarted, before all else in the next
   * process. One in the background may as well have been stopped for being idle.
   */
  public void processDied() {
    toRestart =
        services.values().stream()
            .filter(it -> it.started && it.foreground)
            .filter(it -> it.startMode == START_STICKY || it.startMode == START_REDELIVER_INTENT)
            .toList();
    services.clear();
  }

  /** The user has stopped the app. */
  public void cancelRestarts() {
    toRestart = List.of();
  }

  /** Call it before anything else is asked of a new process. */
  public void restart() {
    for (Service old : toRestart) {
      Service service =
          services.computeIfAbsent(old.info.getComponentName(), name -> new Service(old.info));
      boolean redelivers = old.startMode == START_REDELIVER_INTENT;
      deliverStart(
          service, redelivers ? old.lastIntent : null, redelivers ? START_FLAG_REDELIVERY : 0);
    }
    cancelRestarts();
  }

  /** Makes a service of Play services. */
  public void offer(String action, Supplier<IBinder> binder) {
    ofPlayServices.put(action, binder);
  }

  private boolean bindOther(Intent intent, IServiceConnection client) {
    if (LocationPackage.NAME.equals(intent.getPackage())) {
      Supplier<IBinder> binder = ofPlayServices.get(intent.getAction());
      if (binder == null) {
        Limits.record(LimitKind.PLAY_SERVICES);
        return false;
      }
      ComponentName name = new ComponentName(LocationPackage.NAME, intent.getAction());
      app.send(unused -> connected(client, name, binder.get(), false));
      return true;
    }
    List<ResolveInfo> found = OtherApps.components(Components.Kind.SERVICE, intent);
    if (!found.isEmpty()) {
      ServiceInfo info = found.getFirst().serviceInfo;
      app.send(
          unused ->
              connected(client, info.getComponentName(), OtherServices.binderOf(info), false));
    }
    return !found.isEmpty();
  }

  private void update(Service service) {
    boolean needed =
        service.started
            || service.bindings.values().stream()
                .flatMap(binding -> binding.connections.stream())
                .anyMatch(Connection::keepsAlive);
    if (needed && service.token == null) {
      IBinder token = new Binder();
      service.token = token;
      app.send(
          thread ->
              thread.scheduleCreateService(
                  token,
                  service.info,
                  CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO,
                  ActivityManager.PROCESS_STATE_TOP));
    } else if (!needed && service.token != null) {
      destroy(service);
    }
    for (Binding binding : service.bindings.values()) {
      if (needed && !binding.requested && !binding.connections.isEmpty()) {
        requestBinder(service, binding, false);
      }
    }
  }

  private void destroy(Service service) {
    punishBrokenPromise(service);
    for (Binding binding : service.bindings.values()) {
      binding.connections.forEach(connection -> tell(connection.client(), service, null, true));
      if (binding.requested && !binding.connections.isEmpty()) {
        releaseBinder(service, binding);
      }
    }
    IBinder token = service.token;
    app.send(thread -> thread.scheduleStopService(token));
    service.bindings.clear();
    service.token = null;
    service.foreground = false;
    service.lastStartId = 0;
  }

  private void requestBinder(Service service, Binding binding, boolean again) {
    binding.requested = true;
    IBinder token = service.token;
    app.send(
        thread ->
            scheduleBindService(
                thread,
                token,
                binding.token,
                Parcels.copy(binding.intent),
                again,
                ActivityManager.PROCESS_STATE_TOP));
  }

  private void releaseBinder(Service service, Binding binding) {
    IBinder token = service.token;
    app.send(
        thread ->
            scheduleUnbindService(thread, token, binding.token, Parcels.copy(binding.intent)));
  }

  private void tell(IServiceConnection client, Service service, IBinder binder, boolean dead) {
    app.send(unused -> connected(client, service.info.getComponentName(), binder, dead));
  }

  private Service resolve(Intent intent, String type) {
    List<ResolveInfo> found =
        components.resolve(Components.Kind.SERVICE, intent, type, PackageManager.GET_META_DATA);
    if (found.isEmpty()) {
      return null;
    }
    ServiceInfo info = found.getFirst().serviceInfo;
    return services.computeIfAbsent(info.getComponentName(), name -> new Service(info));
  }

  private Service withToken(IBinder token) {
    return services.values().stream()
        .filter(service -> service.token == token)
        .findFirst()
        .orElse(null);
  }

  /** The app names a binding by its intent, and from Android 17 by its token. */
  private Binding bindingOf(IBinder token, Intent intent, IBinder bindToken) {
    Service service = withToken(token);
    if (service == null) {
      return null;
    }
    return service.bindings.values().stream()
        .filter(binding -> binding.token == bindToken || binding.intent.filterEquals(intent))
        .findFirst()
        .orElse(null);
  }

  @ByName
  private static native void scheduleBindService(
      IApplicationThread receiver,
      IBinder token,
      @ByName.Optional IBinder bindToken,
      Intent intent,
      boolean rebind,
      int processState)
      throws RemoteException;

  @ByName
  private static native void scheduleUnbindService(
      IApplicationThread receiver, IBinder token, @ByName.Optional IBinder bindToken, Intent intent)
      throws RemoteException;

  @ByName
  private static native void connected(
      IServiceConnection receiver, ComponentName name, IBinder service, boolean dead)
      throws RemoteException;
}
