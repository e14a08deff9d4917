package capuchin.system.packages;

import android.Manifest.permission;
import android.content.ComponentName;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.PackageParser;
import android.content.pm.PermissionInfo;
import android.content.pm.ServiceInfo;
import capuchin.hidden.Reflect;
import capuchin.system.process.Storage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Builds an app's manifest in memory, and the parts of the system that read it. */
@SuppressWarnings("deprecation") // See InstalledApp.
public final class TestManifest {
  public static final String PACKAGE = "com.example";

  private static final Set<String> NORMAL =
      Set.of(permission.INTERNET, permission.FOREGROUND_SERVICE);
  private static final Set<String> SIGNATURE =
      Set.of(permission.SYSTEM_ALERT_WINDOW, permission.SCHEDULE_EXACT_ALARM, permission.REBOOT);

  private final PackageParser.Package parsed = new PackageParser.Package(PACKAGE);

  public TestManifest(int targetSdk) {
    parsed.applicationInfo.targetSdkVersion = targetSdk;
  }

  public static ComponentName component(String name) {
    return new ComponentName(PACKAGE, name);
  }

  public TestManifest requests(String... permissions) {
    parsed.requestedPermissions.addAll(List.of(permissions));
    return this;
  }

  public ActivityInfo activity(String name, IntentFilter... filters) {
    return addActivity(parsed.activities, name, filters);
  }

  public ActivityInfo receiver(String name, IntentFilter... filters) {
    return addActivity(parsed.receivers, name, filters);
  }

  public ServiceInfo service(String name) {
    // Its constructors all need XML or a Parcel.
    Object unsafe = Reflect.get(Reflect.type("sun.misc.Unsafe"), "theUnsafe");
    PackageParser.Service service =
        Reflect.call(unsafe, "allocateInstance", PackageParser.Service.class);
    Reflect.set(service, "info", named(new ServiceInfo(), name));
    Reflect.set(service, "owner", parsed);
    Reflect.set(service, "className", name);
    Reflect.set(service, "intents", new ArrayList<>());
    parsed.services.add(service);
    return service.info;
  }

  public Components components() {
    return new Components(new AppManifest(parsed, new Storage(Path.of("/phone"))));
  }

  public Permissions permissions() {
    return new Permissions(components(), TestManifest::protectionOf);
  }

  /** Android's levels, for the permissions that the tests use. */
  private static int protectionOf(String name) {
    if (NORMAL.contains(name)) {
      return PermissionInfo.PROTECTION_NORMAL;
    }
    return SIGNATURE.contains(name)
        ? PermissionInfo.PROTECTION_SIGNATURE
        : PermissionInfo.PROTECTION_DANGEROUS;
  }

  private ActivityInfo addActivity(
      List<PackageParser.Activity> list, String name, IntentFilter... filters) {
    PackageParser.Activity activity =
        Reflect.construct(
            PackageParser.Activity.class, parsed, name, named(new ActivityInfo(), name));
    for (IntentFilter filter : filters) {
      PackageParser.ActivityIntentInfo declared = new PackageParser.ActivityIntentInfo(activity);
      copy(filter, declared);
      activity.intents.add(declared);
    }
    list.add(activity);
    return activity.info;
  }

  private static void copy(IntentFilter from, IntentFilter to) {
    to.setPriority(from.getPriority());
    for (int i = 0; i < from.countActions(); i++) {
      to.addAction(from.getAction(i));
    }
    for (int i = 0; i < from.countCategories(); i++) {
      to.addCategory(from.getCategory(i));
    }
    for (int i = 0; i < from.countDataSchemes(); i++) {
      to.addDataScheme(from.getDataScheme(i));
    }
    for (int i = 0; i < from.countDataAuthorities(); i++) {
      to.addDataAuthority(from.getDataAuthority(i));
    }
    for (int i = 0; i < from.countDataTypes(); i++) {
      String type = from.getDataType(i);
      try {
        to.addDataType(type.contains("/") ? type : type + "/*");
      } catch (IntentFilter.MalformedMimeTypeException e) {
        throw new IllegalArgumentException(type, e);
      }
    }
  }

  private <T extends ComponentInfo> T named(T info, String name) {
    info.packageName = PACKAGE;
    info.name = name;
    info.applicationInfo = parsed.applicationInfo;
    return info;
  }
}
