package capuchin.system.components;

import android.app.ActivityThread;
import android.app.ContentProviderHolder;
import android.content.ContentProvider;
import android.content.pm.PackageManager;
import android.content.pm.ProviderInfo;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.packages.Components;
import capuchin.system.packages.OtherApps;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Finds content providers: the app's own, and those that come with the phone. */
public final class Providers {
  private static final int FLAGS =
      PackageManager.GET_META_DATA | PackageManager.GET_URI_PERMISSION_PATTERNS;

  private final Components components;
  private final Map<String, Supplier<ContentProvider>> builtIn = new HashMap<>();

  public Providers(Components components) {
    this.components = components;
  }

  /** Adds a provider of the phone. It is made anew in each process that asks for it. */
  public void add(String authority, Supplier<ContentProvider> factory) {
    builtIn.put(authority, factory);
  }

  /** Those that start with the process, before {@code Application.onCreate}, in their order. */
  List<ProviderInfo> atStart() {
    List<ProviderInfo> providers =
        components.all(Components.Kind.PROVIDER, ProviderInfo.class, FLAGS);
    providers.removeIf(info -> !info.processName.equals(info.applicationInfo.processName));
    providers.sort(Comparator.comparingInt(info -> -info.initOrder));
    return providers;
  }

  /** Null when there is none. For one of the app's own, the answer tells the app to create it. */
  ContentProviderHolder find(String authority) {
    ProviderInfo info = components.providerOf(authority, FLAGS);
    ContentProvider provider = null;
    if (info == null && builtIn.containsKey(authority)) {
      info = OtherApps.providerInfo(authority);
      provider = builtIn.get(authority).get();
      provider.attachInfo(ActivityThread.currentActivityThread().getSystemContext(), info);
    } else if (info == null) {
      if (authority.startsWith("com.android.") && !authority.equals("com.android.vending")
          || !authority.contains(".")) {
        Limits.record(LimitKind.CONTENT_PROVIDER, authority);
      }
      return null;
    }
    ContentProviderHolder holder = new ContentProviderHolder(info);
    holder.provider = provider == null ? null : provider.getIContentProvider();
    holder.noReleaseNeeded = true;
    // Android would start the process that the provider names. Here the app has only one.
    holder.mLocal = provider == null;
    return holder;
  }
}
