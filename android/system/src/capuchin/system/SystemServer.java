package capuchin.system;

import android.content.Context;
import capuchin.system.activities.Activities;
import capuchin.system.activities.ActivityTaskService;
import capuchin.system.apps.ActivityResults;
import capuchin.system.apps.IncomingIntents;
import capuchin.system.apps.SettingsScreens;
import capuchin.system.binder.ServiceRegistry;
import capuchin.system.components.ActivityManagerService;
import capuchin.system.components.Broadcasts;
import capuchin.system.components.ContentService;
import capuchin.system.components.CoreServices;
import capuchin.system.components.PendingIntents;
import capuchin.system.components.Providers;
import capuchin.system.components.Services;
import capuchin.system.keys.Keys;
import capuchin.system.packages.CompatService;
import capuchin.system.packages.Components;
import capuchin.system.packages.DomainService;
import capuchin.system.packages.InstalledApp;
import capuchin.system.packages.PackageService;
import capuchin.system.packages.PermissionService;
import capuchin.system.packages.Permissions;
import capuchin.system.packages.RoleService;
import capuchin.system.process.AppThreadProxy;
import capuchin.system.process.Storage;
import capuchin.system.process.Timers;
import capuchin.system.providers.BuiltInProviders;
import capuchin.system.providers.UriGrants;
import capuchin.system.services.SystemServices;
import capuchin.system.services.radios.TelecomService;
import capuchin.system.windows.DisplayService;
import capuchin.system.windows.InputDispatcher;
import capuchin.system.windows.InputService;
import capuchin.system.windows.Screen;
import capuchin.system.windows.WindowService;
import capuchin.system.windows.Windows;

/**
 * Everything that the phone knows outside the app's process, from a fresh install onwards.
 *
 * <p>It needs no locks, because only one of the app's threads, or else the driver, runs at a time.
 */
public final class SystemServer {
  public final ServiceRegistry registry = new ServiceRegistry();
  public final Timers timers = new Timers();
  public final Keys keys = new Keys();
  public final InstalledApp app;
  public final Permissions permissions;
  public final Windows windows;
  public final InputDispatcher input;
  public final Activities activities;
  public final Services services;
  public final Broadcasts broadcasts;
  public final SystemServices systemServices;
  public final IncomingIntents incomingIntents;

  private final AppThreadProxy link = new AppThreadProxy();
  private final ContentService content;

  public SystemServer(InstalledApp app, Screen screen, Storage storage) {
    this.app = app;
    Components components = new Components(app);
    permissions = new Permissions(components);
    Providers providers = new Providers(components);
    content = new ContentService(components, permissions, link, timers);
    windows = new Windows(link, screen);
    input = new InputDispatcher(windows);
    services = new Services(components, permissions, link, timers);
    broadcasts = new Broadcasts(components, link);
    CoreServices core =
        new CoreServices(components, permissions, storage, link, timers, services, broadcasts);
    UriGrants grants = new UriGrants();
    RoleService roles = new RoleService(components, permissions);
    SettingsScreens settings = new SettingsScreens(core, roles);
    ActivityResults answers = new ActivityResults(core, grants);
    activities =
        new Activities(
            app,
            components,
            permissions,
            link,
            timers,
            windows,
            request -> settings.accept(request).orElseGet(() -> answers.accept(request)));
    incomingIntents = new IncomingIntents(core, activities, grants);
    var parts =
        new ActivityManagerService.Parts(
            services, broadcasts, providers, new PendingIntents(activities, services, broadcasts));

    registry.add(
        Context.ACTIVITY_SERVICE,
        () -> new ActivityManagerService(app, components, permissions, link, windows, parts));
    registry.add(Context.ACTIVITY_TASK_SERVICE, () -> new ActivityTaskService(activities, link));
    registry.add(
        Context.WINDOW_SERVICE,
        () -> new WindowService(windows, permissions.special(), app.targetSdk()));
    registry.add(Context.DISPLAY_SERVICE, () -> new DisplayService(windows, link));
    registry.add("package", () -> new PackageService(app, components, permissions));
    registry.add(Context.URI_GRANTS_SERVICE, () -> grants);
    registry.add("permissionmgr", () -> new PermissionService(app, permissions));
    registry.add(Context.ROLE_SERVICE, () -> roles);
    registry.add(Context.TELECOM_SERVICE, () -> new TelecomService(roles));
    registry.add(Context.DOMAIN_VERIFICATION_SERVICE, () -> new DomainService(app));
    registry.add("content", () -> content);
    registry.add(Context.PLATFORM_COMPAT_SERVICE, () -> new CompatService(app));
    registry.add(Context.INPUT_SERVICE, InputService::new);

    systemServices = new SystemServices(core, registry);
    BuiltInProviders.addTo(providers, core, grants);
  }

  /** Forgets all that belonged to the app's process. */
  public void processDied() {
    windows.processDied();
    activities.processDied();
    services.processDied();
    broadcasts.processDied();
    content.processDied();
    systemServices.processDied();
    link.detach();
  }
}
