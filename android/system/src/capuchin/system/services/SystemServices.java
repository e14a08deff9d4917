package capuchin.system.services;

import android.content.Context;
import android.net.ConnectivityManager;
import android.net.wifi.WifiManager;
import capuchin.jvm.Phone;
import capuchin.system.binder.ServiceRegistry;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.LocationPackage;
import capuchin.system.packages.Permissions;
import capuchin.system.services.accounts.AccountService;
import capuchin.system.services.accounts.CredentialService;
import capuchin.system.services.hardware.Battery;
import capuchin.system.services.hardware.BiometricService;
import capuchin.system.services.hardware.FusedLocation;
import capuchin.system.services.hardware.LocationService;
import capuchin.system.services.hardware.PowerService;
import capuchin.system.services.hardware.ThermalService;
import capuchin.system.services.hardware.VibratorService;
import capuchin.system.services.media.AudioService;
import capuchin.system.services.media.MediaMetricsService;
import capuchin.system.services.media.MediaRouterService;
import capuchin.system.services.media.MediaSessionService;
import capuchin.system.services.media.Ringer;
import capuchin.system.services.network.ActiveNetwork;
import capuchin.system.services.network.ConnectivityService;
import capuchin.system.services.network.DiscoveryService;
import capuchin.system.services.network.NetworkStatsService;
import capuchin.system.services.network.WifiDirectService;
import capuchin.system.services.network.WifiService;
import capuchin.system.services.notifications.NotificationService;
import capuchin.system.services.notifications.NotificationShade;
import capuchin.system.services.notifications.Toasts;
import capuchin.system.services.radios.BluetoothService;
import capuchin.system.services.radios.Telephony;
import capuchin.system.services.scheduling.AlarmService;
import capuchin.system.services.scheduling.JobSchedulerService;
import capuchin.system.services.shell.AccessibilityManagerService;
import capuchin.system.services.shell.AutofillService;
import capuchin.system.services.shell.ClipboardService;
import capuchin.system.services.shell.InputMethodService;
import capuchin.system.services.shell.LauncherService;
import capuchin.system.services.shell.LocaleService;
import capuchin.system.services.shell.Policies;
import capuchin.system.services.shell.PrintService;
import capuchin.system.services.shell.SearchService;
import capuchin.system.services.shell.ShortcutService;
import capuchin.system.services.shell.UiModeService;
import capuchin.system.services.shell.UsageService;
import capuchin.system.services.shell.WallpaperService;
import capuchin.system.services.shell.WidgetService;
import java.util.List;

/**
 * Registers the system services outside the core, such as those for hardware, media and
 * notifications.
 */
@SuppressWarnings("deprecation") // Apps still listen for CONNECTIVITY_ACTION.
public final class SystemServices {
  private final CoreServices core;
  private final Callbacks callbacks;
  private final Toasts toasts;
  private final Ringer ringer;
  private final NotificationService notifications;
  private final ActiveNetwork connection =
      new ActiveNetwork(
          Phone.startsConnected() ? ActiveNetwork.Kind.WIFI : ActiveNetwork.Kind.NONE);

  public SystemServices(CoreServices core, ServiceRegistry registry) {
    this.core = core;
    callbacks = new Callbacks(core.timers());
    toasts = new Toasts(callbacks);
    ringer = new Ringer(core);
    notifications = new NotificationService(core, callbacks, toasts, ringer);
    addBasics(registry);
    addHardware(registry);
    addShell(registry);
    new Telephony(core, callbacks).addTo(registry);
    List.of(
            connection.announcement(),
            WifiService.announcement(
                WifiManager.WIFI_STATE_ENABLING, WifiManager.WIFI_STATE_ENABLED),
            Battery.announcement(),
            ringer.announcement())
        .forEach(core.broadcasts()::sendSticky);
  }

  /** The texts of the toasts that the app asked for since the last call. */
  public List<String> drainToasts() {
    return toasts.drain();
  }

  public Callbacks callbacks() {
    return callbacks;
  }

  public NotificationShade shade() {
    return new NotificationShade(notifications);
  }

  /** Whether the app could notice a change of network. */
  public boolean isNetworkWatched() {
    return connection.wasAskedFor()
        || core.broadcasts().isHeard(ConnectivityManager.CONNECTIVITY_ACTION);
  }

  /** Whether the app has asked for the network's state since the last call. */
  public boolean drainNetworkConsulted() {
    return connection.drainConsulted();
  }

  public Ringer ringer() {
    return ringer;
  }

  public void switchNetwork(ActiveNetwork.Kind kind) {
    if (connection.switchTo(kind)) {
      core.broadcasts().sendSticky(connection.announcement());
    }
  }

  /** Forgets the listeners of the app's process. */
  public void processDied() {
    callbacks.processDied();
  }

  private void addBasics(ServiceRegistry registry) {
    registry.add("mount", () -> new StorageService(core.storage()));
    registry.add(Context.APP_OPS_SERVICE, () -> new AppOpsService(core, callbacks));
    registry.add(Context.STORAGE_STATS_SERVICE, () -> new StorageStatsService(core));
    registry.add(Context.CREDENTIAL_SERVICE, () -> new CredentialService(callbacks));
    registry.add(Context.USER_SERVICE, UserService::new);
    registry.add(Context.ACCOUNT_SERVICE, () -> new AccountService(core, callbacks));
    registry.add(Context.ALARM_SERVICE, () -> new AlarmService(core, callbacks));
    registry.add(
        Context.JOB_SCHEDULER_SERVICE, () -> new JobSchedulerService(core, callbacks, connection));
  }

  private void addHardware(ServiceRegistry registry) {
    Permissions permissions = core.permissions();
    registry.add(
        Context.CONNECTIVITY_SERVICE,
        () -> new ConnectivityService(permissions, callbacks, connection));
    registry.add(Context.WIFI_SERVICE, () -> new WifiService(core, connection));
    registry.add(Context.WIFI_P2P_SERVICE, () -> new WifiDirectService(core, callbacks));
    registry.add(Context.NSD_SERVICE, () -> new DiscoveryService(callbacks));
    registry.add(
        Context.NETWORK_STATS_SERVICE, () -> new NetworkStatsService(permissions.special()));
    registry.add("bluetooth_manager", () -> new BluetoothService(core));
    registry.add(Context.AUTH_SERVICE, () -> new BiometricService(callbacks));
    registry.add(Context.POWER_SERVICE, () -> new PowerService(permissions));
    registry.add(Context.DEVICE_IDLE_CONTROLLER, () -> new PowerService.Idleness(core));
    registry.add(Context.MEDIA_ROUTER_SERVICE, MediaRouterService::new);
    registry.add(Context.THERMAL_SERVICE, () -> new ThermalService(callbacks));
    registry.add("batteryproperties", Battery.Properties::new);
    registry.add(Context.BATTERY_STATS_SERVICE, Battery.Statistics::new);
    registry.add(Context.VIBRATOR_MANAGER_SERVICE, () -> new VibratorService(permissions));
    registry.add(Context.LOCATION_SERVICE, () -> new LocationService(permissions, callbacks));
    core.services()
        .offer(LocationPackage.ACTION, () -> new FusedLocation(permissions, callbacks).broker());
    registry.add(
        Context.MEDIA_SESSION_SERVICE,
        () -> new MediaSessionService(permissions.special(), callbacks));
    registry.add(Context.MEDIA_METRICS_SERVICE, MediaMetricsService::new);
    registry.add(Context.AUDIO_SERVICE, () -> new AudioService(core, callbacks, ringer));
  }

  private void addShell(ServiceRegistry registry) {
    registry.add(Context.NOTIFICATION_SERVICE, () -> notifications);
    registry.add(Context.CLIPBOARD_SERVICE, () -> new ClipboardService(callbacks));
    registry.add(Context.INPUT_METHOD_SERVICE, () -> new InputMethodService(core, callbacks));
    registry.add(Context.SHORTCUT_SERVICE, ShortcutService::new);
    registry.add(Context.LAUNCHER_APPS_SERVICE, LauncherService::new);
    registry.add(Context.APPWIDGET_SERVICE, WidgetService::new);
    registry.add(Context.WALLPAPER_SERVICE, WallpaperService::new);
    registry.add(Context.LOCALE_SERVICE, LocaleService::new);
    registry.add(Context.PRINT_SERVICE, PrintService::new);
    registry.add(Context.USAGE_STATS_SERVICE, () -> new UsageService(core));
    registry.add(
        Context.ACCESSIBILITY_SERVICE, () -> new AccessibilityManagerService(core, callbacks));
    registry.add("autofill", AutofillService::new);
    registry.add(Context.SECURITY_STATE_SERVICE, Policies.SecurityState::new);
    registry.add(Context.RESTRICTIONS_SERVICE, Policies.Restrictions::new);
    registry.add(Context.DEVICE_POLICY_SERVICE, Policies.Administration::new);
    registry.add(Context.UI_MODE_SERVICE, UiModeService::new);
    registry.add(Context.SEARCH_SERVICE, () -> new SearchService(core.components()));
  }
}
