package capuchin.system.packages;

import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.pm.pkg.FrameworkPackageUserState;
import android.os.Build;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The app's components: their descriptions, which are enabled, and which an intent reaches. */
@SuppressWarnings("deprecation") // See InstalledApp.
public final class Components {
  /** The four kinds of component. */
  public enum Kind {
    ACTIVITY,
    RECEIVER,
    SERVICE,
    PROVIDER
  }

  private final AppManifest app;
  private final Map<ComponentName, Integer> enabledSettings = new HashMap<>();

  public Components(AppManifest app) {
    this.app = app;
  }

  public AppManifest app() {
    return app;
  }

  public ApplicationInfo applicationInfo(long flags) {
    return app.complete(
        PackageParser.generateApplicationInfo(
            app.parsed, parserFlags(flags), FrameworkPackageUserState.DEFAULT, 0));
  }

  /** Null when there is no such component, or it is disabled and the flags do not ask for those. */
  public ComponentInfo find(Kind kind, ComponentName name, long flags) {
    for (PackageParser.Component<?> component : declared(kind)) {
      if (component.getComponentName().equals(name)) {
        return describe(component, flags);
      }
    }
    return null;
  }

  public <T extends ComponentInfo> List<T> all(Kind kind, Class<T> type, long flags) {
    List<T> found = new ArrayList<>();
    for (PackageParser.Component<?> component : declared(kind)) {
      ComponentInfo info = describe(component, flags);
      if (info != null) {
        found.add(type.cast(info));
      }
    }
    return found;
  }

  public ProviderInfo providerOf(String authority, long flags) {
    return all(Kind.PROVIDER, ProviderInfo.class, flags).stream()
        .filter(provider -> provider.authority != null)
        .filter(provider -> Arrays.asList(provider.authority.split(";")).contains(authority))
        .findFirst()
        .orElse(null);
  }

  /** The components that {@code intent} reaches, by falling priority. */
  public List<ResolveInfo> resolve(Kind kind, Intent intent, String type, long flags) {
    Intent query =
        intent.getComponent() == null && intent.getSelector() != null
            ? intent.getSelector()
            : intent;
    List<ResolveInfo> found = new ArrayList<>();
    if (query.getComponent() != null) {
      add(found, find(kind, query.getComponent(), flags), null, flags);
    } else if (query.getPackage() == null || query.getPackage().equals(app.packageName())) {
      for (PackageParser.Component<?> component : declared(kind)) {
        component.intents.stream()
            .filter(filter -> matches(filter, query, type, flags))
            .findFirst()
            .ifPresent(filter -> add(found, describe(component, flags), filter, flags));
      }
      found.sort(Comparator.comparingInt(info -> -info.priority));
    }
    return found;
  }

  /**
   * From target SDK 34, an implicit intent reaches only exported components, even the app's own.
   */
  public boolean needsExport(Intent intent) {
    return app.targetSdk() >= Build.VERSION_CODES.UPSIDE_DOWN_CAKE
        && intent.getComponent() == null
        && intent.getPackage() == null;
  }

  int enabledSetting(ComponentName name) {
    return enabledSettings.getOrDefault(name, PackageManager.COMPONENT_ENABLED_STATE_DEFAULT);
  }

  void setEnabledSetting(ComponentName name, int state) {
    enabledSettings.put(name, state);
  }

  private static boolean matches(IntentFilter filter, Intent intent, String type, long flags) {
    boolean needsDefault = (flags & PackageManager.MATCH_DEFAULT_ONLY) != 0;
    // Android looks filters up by action, scheme or type, so an intent with none finds nothing.
    boolean searchable = intent.getAction() != null || intent.getScheme() != null || type != null;
    return searchable
        && (!needsDefault || filter.hasCategory(Intent.CATEGORY_DEFAULT))
        && filter.match(
                intent.getAction(),
                type,
                intent.getScheme(),
                intent.getData(),
                intent.getCategories(),
                "capuchin")
            >= 0;
  }

  private static void add(
      List<ResolveInfo> found, ComponentInfo info, IntentFilter filter, long flags) {
    if (info == null) {
      return;
    }
    ResolveInfo resolved = new ResolveInfo();
    switch (info) {
      case ActivityInfo activity -> resolved.activityInfo = activity;
      case ServiceInfo service -> resolved.serviceInfo = service;
      default -> resolved.providerInfo = (ProviderInfo) info;
    }
    if (filter != null) {
      resolved.priority = filter.getPriority();
      resolved.isDefault = filter.hasCategory(Intent.CATEGORY_DEFAULT);
      if ((flags & PackageManager.GET_RESOLVED_FILTER) != 0) {
        resolved.filter = new IntentFilter(filter);
      }
    }
    found.add(resolved);
  }

  private List<? extends PackageParser.Component<?>> declared(Kind kind) {
    return switch (kind) {
      case ACTIVITY -> app.parsed.activities;
      case RECEIVER -> app.parsed.receivers;
      case SERVICE -> app.parsed.services;
      case PROVIDER -> app.parsed.providers;
    };
  }

  private ComponentInfo describe(PackageParser.Component<?> component, long flags) {
    ComponentInfo info =
        switch (component) {
          case PackageParser.Activity activity -> new ActivityInfo(activity.info);
          case PackageParser.Service service -> new ServiceInfo(service.info);
          default -> new ProviderInfo(((PackageParser.Provider) component).info);
        };
    int setting = enabledSetting(component.getComponentName());
    boolean enabled =
        setting == PackageManager.COMPONENT_ENABLED_STATE_DEFAULT
            ? info.enabled
            : setting == PackageManager.COMPONENT_ENABLED_STATE_ENABLED;
    if (!enabled && (flags & PackageManager.MATCH_DISABLED_COMPONENTS) == 0
        || (flags & PackageManager.MATCH_SYSTEM_ONLY) != 0) {
      return null;
    }
    info.applicationInfo = applicationInfo(flags);
    if (info.processName == null) {
      info.processName = info.applicationInfo.processName;
    }
    if ((flags & PackageManager.GET_META_DATA) != 0 && component.metaData != null) {
      info.metaData = component.metaData.deepCopy();
    }
    return info;
  }

  /** Enabled states are judged here, so the parser must not filter. */
  static int parserFlags(long flags) {
    return (int) flags & ~PackageManager.MATCH_SYSTEM_ONLY
        | PackageManager.MATCH_DISABLED_COMPONENTS
        | PackageManager.MATCH_DIRECT_BOOT_AWARE
        | PackageManager.MATCH_DIRECT_BOOT_UNAWARE;
  }
}
