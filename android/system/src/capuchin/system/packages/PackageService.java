package capuchin.system.packages;

import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.FeatureInfo;
import android.content.pm.IPackageManager;
import android.content.pm.InstallSourceInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.ParceledListSlice;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.pm.VersionedPackage;
import android.os.Build;
import android.provider.DocumentsContract;
import capuchin.jvm.Limits;
import capuchin.system.binder.Refusal;
import capuchin.system.packages.Components.Kind;
import capuchin.system.process.Identity;
import capuchin.system.providers.fonts.FontProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The package manager: the app, and one stand-in for all others. */
public final class PackageService extends IPackageManager.Default {
  private static final List<String> FEATURES =
      List.of(
          PackageManager.FEATURE_TOUCHSCREEN,
          PackageManager.FEATURE_TOUCHSCREEN_MULTITOUCH,
          PackageManager.FEATURE_TOUCHSCREEN_MULTITOUCH_DISTINCT,
          PackageManager.FEATURE_FAKETOUCH,
          PackageManager.FEATURE_SCREEN_PORTRAIT,
          PackageManager.FEATURE_SCREEN_LANDSCAPE,
          PackageManager.FEATURE_AUDIO_OUTPUT,
          PackageManager.FEATURE_MICROPHONE,
          PackageManager.FEATURE_CAMERA,
          PackageManager.FEATURE_CAMERA_ANY,
          PackageManager.FEATURE_CAMERA_AUTOFOCUS,
          PackageManager.FEATURE_CAMERA_FLASH,
          PackageManager.FEATURE_CAMERA_FRONT,
          PackageManager.FEATURE_WIFI,
          PackageManager.FEATURE_BLUETOOTH,
          PackageManager.FEATURE_LOCATION,
          PackageManager.FEATURE_LOCATION_GPS,
          PackageManager.FEATURE_LOCATION_NETWORK,
          PackageManager.FEATURE_TELEPHONY,
          PackageManager.FEATURE_APP_WIDGETS,
          PackageManager.FEATURE_DEVICE_ADMIN,
          PackageManager.FEATURE_HOME_SCREEN,
          PackageManager.FEATURE_INPUT_METHODS,
          PackageManager.FEATURE_PRINTING,
          PackageManager.FEATURE_WEBVIEW);

  private final Components components;
  private final Permissions permissions;
  private final String appName;
  private final FontPackage fonts;

  public PackageService(Components components, Permissions permissions) {
    this.components = components;
    this.permissions = permissions;
    fonts = new FontPackage(components.app());
    appName = components.app().packageName();
  }

  @Override
  public PackageInfo getPackageInfo(String name, long flags, int user) {
    if (appName.equals(name)) {
      return PackageInfos.ofApp(components, permissions, flags);
    }
    if (FontPackage.isAskedFor(name)) {
      return fonts.info();
    }
    return isOtherApp(name) ? PackageInfos.ofOtherApp(name) : null;
  }

  @Override
  public PackageInfo getPackageInfoVersioned(VersionedPackage versioned, long flags, int user) {
    return getPackageInfo(versioned.getPackageName(), flags, user);
  }

  @Override
  public ApplicationInfo getApplicationInfo(String name, long flags, int user) {
    if (appName.equals(name)) {
      return components.applicationInfo(flags);
    }
    return isOtherApp(name) ? OtherApps.applicationInfo(name) : null;
  }

  @Override
  public ParceledListSlice<PackageInfo> getInstalledPackages(long flags, int user) {
    return new ParceledListSlice<>(
        installed().stream()
            .map(name -> getPackageInfo(name, flags, user))
            .collect(Collectors.toList()));
  }

  @Override
  public ParceledListSlice<ApplicationInfo> getInstalledApplications(long flags, int user) {
    return new ParceledListSlice<>(
        installed().stream()
            .map(name -> getApplicationInfo(name, flags, user))
            .collect(Collectors.toList()));
  }

  @Override
  public boolean isPackageAvailable(String name, int user) {
    return getApplicationInfo(name, 0, user) != null;
  }

  @Override
  public int getPackageUid(String name, long flags, int user) {
    ApplicationInfo info = getApplicationInfo(name, 0, user);
    return info == null ? -1 : info.uid;
  }

  @Override
  public int getTargetSdkVersion(String name) {
    return appName.equals(name) ? components.app().targetSdk() : Build.VERSION.SDK_INT;
  }

  @Override
  public String[] getPackagesForUid(int uid) {
    return new String[] {getNameForUid(uid)};
  }

  @Override
  public String getNameForUid(int uid) {
    return uid == Identity.UID ? appName : "android";
  }

  @Override
  public InstallSourceInfo getInstallSourceInfo(String name, int user) {
    return new InstallSourceInfo(null, null, null, null);
  }

  @Override
  public String getPermissionControllerPackageName() {
    return "com.android.permissioncontroller";
  }

  @Override
  public ActivityInfo getActivityInfo(ComponentName name, long flags, int user) {
    if (!appName.equals(name.getPackageName()) && isOtherApp(name.getPackageName())) {
      return OtherApps.activityInfo(name);
    }
    return (ActivityInfo) components.find(Kind.ACTIVITY, name, flags);
  }

  @Override
  public ActivityInfo getReceiverInfo(ComponentName name, long flags, int user) {
    return (ActivityInfo) components.find(Kind.RECEIVER, name, flags);
  }

  @Override
  public ServiceInfo getServiceInfo(ComponentName name, long flags, int user) {
    return (ServiceInfo) components.find(Kind.SERVICE, name, flags);
  }

  @Override
  public ProviderInfo getProviderInfo(ComponentName name, long flags, int user) {
    return (ProviderInfo) components.find(Kind.PROVIDER, name, flags);
  }

  @Override
  public ProviderInfo resolveContentProvider(String authority, long flags, int user) {
    return FontProvider.AUTHORITY.equals(authority)
        ? FontPackage.provider()
        : components.providerOf(authority, flags);
  }

  @Override
  public ParceledListSlice<ProviderInfo> queryContentProviders(
      String process, int uid, long flags, String key) {
    return new ParceledListSlice<>(components.all(Kind.PROVIDER, ProviderInfo.class, flags));
  }

  @Override
  public ResolveInfo resolveIntent(Intent intent, String type, long flags, int user) {
    return first(queryIntentActivities(intent, type, flags, user).getList());
  }

  @Override
  public ParceledListSlice<ResolveInfo> queryIntentActivities(
      Intent intent, String type, long flags, int user) {
    List<ResolveInfo> found = components.resolve(Kind.ACTIVITY, intent, type, flags);
    ResolveInfo other = OtherApps.resolve(intent, type, appName);
    if (other != null) {
      found.add(other);
    }
    return new ParceledListSlice<>(found);
  }

  @Override
  public ParceledListSlice<ResolveInfo> queryIntentReceivers(
      Intent intent, String type, long flags, int user) {
    return new ParceledListSlice<>(components.resolve(Kind.RECEIVER, intent, type, flags));
  }

  @Override
  public ResolveInfo resolveService(Intent intent, String type, long flags, int user) {
    return first(components.resolve(Kind.SERVICE, intent, type, flags));
  }

  @Override
  public ParceledListSlice<ResolveInfo> queryIntentServices(
      Intent intent, String type, long flags, int user) {
    return new ParceledListSlice<>(components.resolve(Kind.SERVICE, intent, type, flags));
  }

  @Override
  public ParceledListSlice<ResolveInfo> queryIntentContentProviders(
      Intent intent, String type, long flags, int user) {
    List<ResolveInfo> found =
        new ArrayList<>(components.resolve(Kind.PROVIDER, intent, type, flags));
    if (DocumentsContract.PROVIDER_INTERFACE.equals(intent.getAction())
        && intent.getPackage() == null) {
      ResolveInfo documents = new ResolveInfo();
      documents.providerInfo =
          OtherApps.providerInfo(DocumentsContract.EXTERNAL_STORAGE_PROVIDER_AUTHORITY);
      found.add(documents);
    }
    return new ParceledListSlice<>(found);
  }

  @Override
  public int getComponentEnabledSetting(ComponentName name, int user) {
    return components.enabledSetting(name);
  }

  @Override
  public void setComponentEnabledSetting(
      ComponentName name, int state, int flags, int user, String caller) {
    components.setEnabledSetting(name, state);
  }

  @Override
  public int getApplicationEnabledSetting(String name, int user) {
    if (!isPackageAvailable(name, user)) {
      throw Refusal.of(new IllegalArgumentException("Unknown package: " + name));
    }
    return PackageManager.COMPONENT_ENABLED_STATE_DEFAULT;
  }

  @Override
  public int checkPermission(String permission, String name, int user) {
    return permissions.check(permission);
  }

  @Override
  public int checkUidPermission(String permission, int uid) {
    return permissions.check(permission);
  }

  @Override
  public int checkSignatures(String first, String second, int user) {
    if (!isPackageAvailable(first, user) || !isPackageAvailable(second, user)) {
      return PackageManager.SIGNATURE_UNKNOWN_PACKAGE;
    }
    return first.equals(second)
        ? PackageManager.SIGNATURE_MATCH
        : PackageManager.SIGNATURE_NO_MATCH;
  }

  @Override
  public boolean hasSystemFeature(String name, int version) {
    return name != null && FEATURES.contains(name);
  }

  @Override
  public ParceledListSlice<FeatureInfo> getSystemAvailableFeatures() {
    return new ParceledListSlice<>(FEATURES.stream().map(PackageService::feature).toList());
  }

  private List<String> installed() {
    return List.of("android", OtherApps.PACKAGE, appName);
  }

  private static boolean isOtherApp(String name) {
    // The client library gives up as soon as it misses the store.
    if ("com.google.android.gms".equals(name)
        || "com.android.vending".equals(name) && isPlayClientAsking()) {
      Limits.record("Google Play services");
    }
    return name != null && OtherApps.isPreinstalled(name);
  }

  private static boolean isPlayClientAsking() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(it -> it.getClassName().startsWith("com.google.android.gms.")));
  }

  private static FeatureInfo feature(String name) {
    FeatureInfo feature = new FeatureInfo();
    feature.name = name;
    return feature;
  }

  private static ResolveInfo first(List<ResolveInfo> found) {
    return found.isEmpty() ? null : found.getFirst();
  }
}
