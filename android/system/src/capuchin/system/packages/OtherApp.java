package capuchin.system.packages;

import android.content.ComponentName;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.os.Build;
import android.os.Process;
import android.os.storage.StorageManager;
import capuchin.system.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One of the apps that come with the phone. It is described in full, but has no code. */
final class OtherApp {
  /** Screens of Android's own apps that others try to open, but may not. */
  private static final Set<String> UNEXPORTED = Set.of("com.android.settings.SubSettings");

  /** A service or a receiver. Its words are a class, an action, and categories or a permission. */
  private record Declared(Components.Kind kind, List<String> words) {}

  final String name;
  final int uid;
  private final String label;
  private final List<String> takes = new ArrayList<>();
  private final List<String> authorities = new ArrayList<>();

  private final List<Declared> declared = new ArrayList<>();

  private int versionCode = Build.VERSION.SDK_INT;
  private String versionName = Build.VERSION.RELEASE;

  OtherApp(String name, String label, int uid) {
    this.name = name;
    this.label = label;
    this.uid = uid;
  }

  /** Takes in a line of {@code other-apps.txt}. */
  void declare(String key, List<String> words) {
    switch (key) {
      case "takes" -> takes.addAll(words);
      case "provides" -> authorities.addAll(words);
      case "serves" -> declared.add(new Declared(Components.Kind.SERVICE, words));
      case "receives" -> declared.add(new Declared(Components.Kind.RECEIVER, words));
      case "version" -> {
        versionCode = Integer.parseInt(words.getFirst());
        versionName = words.getLast();
      }
      default -> throw new IllegalArgumentException(name + " has the unknown key " + key);
    }
  }

  /** {@code word} is a category, an action, or a scheme with its colon. */
  boolean takes(String word) {
    return takes.stream().anyMatch(taken -> Table.matches(taken, word));
  }

  boolean provides(String authority) {
    return authorities.contains(authority);
  }

  ComponentName mainActivity() {
    return new ComponentName(name, name + ".Main");
  }

  ApplicationInfo applicationInfo() {
    ApplicationInfo info = new ApplicationInfo();
    info.packageName = name;
    info.processName = name;
    info.taskAffinity = name;
    info.nonLocalizedLabel = label;
    info.icon = android.R.drawable.sym_def_app_icon;
    info.flags = ApplicationInfo.FLAG_SYSTEM | ApplicationInfo.FLAG_INSTALLED;
    info.uid = uid;
    info.minSdkVersion = Build.VERSION.SDK_INT;
    info.targetSdkVersion = Build.VERSION.SDK_INT;
    info.setVersionCode(versionCode);
    info.sourceDir = "/system/framework/framework-res.apk";
    info.publicSourceDir = info.sourceDir;
    info.nativeLibraryDir = "/system/lib64";
    info.dataDir = "/data/user/0/" + name;
    info.credentialProtectedDataDir = info.dataDir;
    info.deviceProtectedDataDir = "/data/user_de/0/" + name;
    info.storageUuid = StorageManager.UUID_DEFAULT;
    return info;
  }

  /** The app has whichever activity is asked of it. */
  ActivityInfo activityInfo(String className) {
    ActivityInfo info = describe(new ActivityInfo(), className);
    info.exported = !UNEXPORTED.contains(className);
    return info;
  }

  ProviderInfo providerInfo(String authority) {
    ProviderInfo info = describe(new ProviderInfo(), name + "." + authority);
    info.authority = authority;
    return info;
  }

  List<ProviderInfo> providers() {
    return authorities.stream().map(this::providerInfo).toList();
  }

  /** Its services or its receivers, each with its filter. */
  List<ResolveInfo> components(Components.Kind kind) {
    return declared.stream().filter(it -> it.kind() == kind).map(this::resolved).toList();
  }

  @SuppressWarnings("deprecation") // Apps still read versionCode.
  PackageInfo packageInfo(long flags) {
    PackageInfo info = new PackageInfo();
    info.packageName = name;
    info.versionCode = versionCode;
    info.versionName = versionName;
    info.applicationInfo = applicationInfo();
    info.sharedUserId = uid == Process.SYSTEM_UID ? "android.uid.system" : null;
    if ((flags & PackageManager.GET_ACTIVITIES) != 0) {
      info.activities = new ActivityInfo[] {activityInfo(mainActivity().getClassName())};
    }
    List<ResolveInfo> services = components(Components.Kind.SERVICE);
    if ((flags & PackageManager.GET_SERVICES) != 0 && !services.isEmpty()) {
      info.services = services.stream().map(it -> it.serviceInfo).toArray(ServiceInfo[]::new);
    }
    List<ResolveInfo> receivers = components(Components.Kind.RECEIVER);
    if ((flags & PackageManager.GET_RECEIVERS) != 0 && !receivers.isEmpty()) {
      info.receivers = receivers.stream().map(it -> it.activityInfo).toArray(ActivityInfo[]::new);
    }
    if ((flags & PackageManager.GET_PROVIDERS) != 0 && !authorities.isEmpty()) {
      info.providers = providers().toArray(ProviderInfo[]::new);
    }
    return info;
  }

  private ResolveInfo resolved(Declared component) {
    List<String> words = component.words();
    ResolveInfo found = new ResolveInfo();
    found.filter = new IntentFilter(words.get(1));
    String permission = null;
    for (String word : words.subList(2, words.size())) {
      if (word.startsWith("android.permission.")) {
        permission = word;
      } else {
        found.filter.addCategory(word);
      }
    }
    if (component.kind() == Components.Kind.SERVICE) {
      found.serviceInfo = describe(new ServiceInfo(), name + "." + words.getFirst());
      found.serviceInfo.permission = permission;
    } else {
      found.activityInfo = describe(new ActivityInfo(), name + "." + words.getFirst());
      found.activityInfo.permission = permission;
    }
    return found;
  }

  private <T extends ComponentInfo> T describe(T info, String className) {
    info.packageName = name;
    info.processName = name;
    info.name = className;
    info.exported = true;
    info.applicationInfo = applicationInfo();
    return info;
  }
}
