package capuchin.system.packages;

import android.app.ActivityThread;
import android.app.PendingIntent;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.IntentSender;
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
import android.content.pm.SigningDetails;
import android.content.pm.VersionedPackage;
import android.os.Build;
import android.os.ParcelableException;
import android.os.Process;
import android.provider.DocumentsContract;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Refusal;
import capuchin.system.packages.Components.Kind;
import capuchin.system.providers.fonts.FontProvider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The package manager: the app, and those that come with the phone. */
public final class PackageService extends IPackageManager.Default {
  private static final List<String> SHARED_LIBRARIES =
      List.of("android.test.base", "org.apache.http.legacy");

  private final InstalledApp installed;
  private final Components components;
  private final Permissions permissions;
  private final String appName;
  private final FontPackage fonts;
  private final LocationPackage location;

  public PackageService(InstalledApp installed, Components components, Permissions permissions) {
    this.installed = installed;
    this.components = components;
    this.permissions = permissions;
    fonts = new FontPackage(installed);
    location = installed.locationPackage();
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
    return location
        .named(name)
        .or(() -> otherApp(name).map(app -> PackageInfos.ofOtherApp(app, flags)))
        .orElse(null);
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
    return otherApp(name).map(OtherApp::applicationInfo).orElse(null);
  }

  @ByName("getInstalledPackages")
  public List<PackageInfo> installedPackages(long flags, int userId) {
    return installed().stream()
        .map(name -> getPackageInfo(name, flags, userId))
        .collect(Collectors.toList());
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
    String[] names =
        installed().stream()
            .filter(name -> getPackageUid(name, 0, 0) == uid)
            .toArray(String[]::new);
    return names.length == 0 ? null : names;
  }

  @Override
  public String getNameForUid(int uid) {
    String[] names = getPackagesForUid(uid);
    return names == null
        ? null
        : uid == Process.SYSTEM_UID ? "android.uid.system:" + uid : names[0];
  }

  @Override
  public int[] getPackageGids(String name, long flags, int user) {
    return isPackageAvailable(name, user) ? new int[0] : null;
  }

  @Override
  public String[] currentToCanonicalPackageNames(String[] names) {
    return names.clone();
  }

  @Override
  public String[] canonicalToCurrentPackageNames(String[] names) {
    return names.clone();
  }

  @Override
  public boolean[] canPackageQuery(String source, String[] targets, int user) {
    boolean[] visible = new boolean[targets.length];
    for (int i = 0; i < targets.length; i++) {
      if (!isPackageAvailable(source, user) || !isPackageAvailable(targets[i], user)) {
        throw new ParcelableException(
            Refusal.of(
                new PackageManager.NameNotFoundException(
                    "Package(s) " + source + " and/or " + targets[i] + " not found.")));
      }
      visible[i] = true;
    }
    return visible;
  }

  @Override
  public ParceledListSlice<PackageInfo> getPackagesHoldingPermissions(
      String[] wanted, long flags, int user) {
    List<PackageInfo> holders = new ArrayList<>();
    for (String name : installed()) {
      if (Arrays.stream(wanted)
          .anyMatch(it -> checkPermission(it, name, user) == PackageManager.PERMISSION_GRANTED)) {
        holders.add(getPackageInfo(name, flags, user));
      }
    }
    return new ParceledListSlice<>(holders);
  }

  @Override
  public boolean canRequestPackageInstalls(String name, int user) {
    if (components.app().targetSdk() < Build.VERSION_CODES.O) {
      return false;
    }
    String needed = Access.UNKNOWN_APPS.permission;
    if (!permissions.declares(needed)) {
      throw Refusal.of(new SecurityException("Need to declare " + needed + " to call this api"));
    }
    return permissions.special().has(Access.UNKNOWN_APPS);
  }

  @Override
  public IntentSender getLaunchIntentSenderForPackage(
      String name, String caller, String tag, int user) {
    Context app = ActivityThread.currentApplication();
    Intent intent = app.getPackageManager().getLaunchIntentForPackage(name);
    return PendingIntent.getActivity(
            app,
            0,
            intent != null ? intent : new Intent(Intent.ACTION_MAIN).setPackage(name),
            PendingIntent.FLAG_IMMUTABLE)
        .getIntentSender();
  }

  @Override
  @SuppressWarnings("deprecation") // The package manager still calls it.
  public String[] getSystemSharedLibraryNames() {
    return SHARED_LIBRARIES.toArray(String[]::new);
  }

  @Override
  public InstallSourceInfo getInstallSourceInfo(String name, int user) {
    return isPackageAvailable(name, user) ? new InstallSourceInfo(null, null, null, null) : null;
  }

  @Override
  public String getPermissionControllerPackageName() {
    return OtherApps.PERMISSION_CONTROLLER;
  }

  @Override
  public ActivityInfo getActivityInfo(ComponentName name, long flags, int user) {
    if (!appName.equals(name.getPackageName())) {
      return otherApp(name.getPackageName())
          .map(app -> app.activityInfo(name.getClassName()))
          .orElse(null);
    }
    return (ActivityInfo) components.find(Kind.ACTIVITY, name, flags);
  }

  @Override
  public ActivityInfo getReceiverInfo(ComponentName name, long flags, int user) {
    ResolveInfo found =
        first(queryIntentReceivers(new Intent().setComponent(name), null, flags, user).getList());
    return found == null ? null : found.activityInfo;
  }

  @Override
  public ServiceInfo getServiceInfo(ComponentName name, long flags, int user) {
    ResolveInfo found = resolveService(new Intent().setComponent(name), null, flags, user);
    return found == null ? null : found.serviceInfo;
  }

  @Override
  public ProviderInfo getProviderInfo(ComponentName name, long flags, int user) {
    return providers(flags)
        .filter(it -> it.getComponentName().equals(name))
        .findFirst()
        .orElse(null);
  }

  @Override
  public ProviderInfo resolveContentProvider(String authority, long flags, int user) {
    if (FontProvider.AUTHORITY.equals(authority)) {
      return FontPackage.provider();
    }
    ProviderInfo own = components.providerOf(authority, flags);
    return own != null
        ? own
        : OtherApps.providing(authority).map(app -> app.providerInfo(authority)).orElse(null);
  }

  @Override
  public ParceledListSlice<ProviderInfo> queryContentProviders(
      String process, int uid, long flags, String key) {
    return new ParceledListSlice<>(
        providers(flags)
            .filter(
                it ->
                    process == null
                        || process.equals(it.processName) && uid == it.applicationInfo.uid)
            .collect(Collectors.toList()));
  }

  @Override
  public ResolveInfo resolveIntent(Intent intent, String type, long flags, int user) {
    return first(queryIntentActivities(intent, type, flags, user).getList());
  }

  @Override
  public ParceledListSlice<ResolveInfo> queryIntentActivities(
      Intent intent, String type, long flags, int user) {
    return joined(
        components.resolve(Kind.ACTIVITY, intent, type, flags),
        OtherApps.activities(intent, type, appName),
        flags);
  }

  @Override
  public ParceledListSlice<ResolveInfo> queryIntentReceivers(
      Intent intent, String type, long flags, int user) {
    return joined(
        components.resolve(Kind.RECEIVER, intent, type, flags),
        OtherApps.components(Kind.RECEIVER, intent),
        flags);
  }

  @Override
  public ResolveInfo resolveService(Intent intent, String type, long flags, int user) {
    return first(queryIntentServices(intent, type, flags, user).getList());
  }

  @Override
  public ParceledListSlice<ResolveInfo> queryIntentServices(
      Intent intent, String type, long flags, int user) {
    return joined(
        components.resolve(Kind.SERVICE, intent, type, flags),
        OtherApps.components(Kind.SERVICE, intent),
        flags);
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
    return appName.equals(name) ? permissions.check(permission) : Permissions.ofOthers(name);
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
    return appName.equals(first) == appName.equals(second)
        ? PackageManager.SIGNATURE_MATCH
        : PackageManager.SIGNATURE_NO_MATCH;
  }

  @Override
  public int checkUidSignatures(int first, int second) {
    return checkSignatures(packageOf(first), packageOf(second), 0);
  }

  @Override
  public boolean hasSigningCertificate(String name, byte[] certificate, int type) {
    PackageInfo info = getPackageInfo(name, PackageManager.GET_SIGNING_CERTIFICATES, 0);
    if (info == null) {
      return false;
    }
    SigningDetails signing = info.signingInfo.getSigningDetails();
    return type == PackageManager.CERT_INPUT_SHA256
        ? signing.hasSha256Certificate(certificate)
        : signing.hasCertificate(certificate);
  }

  @Override
  public boolean hasUidSigningCertificate(int uid, byte[] certificate, int type) {
    return hasSigningCertificate(packageOf(uid), certificate, type);
  }

  @Override
  public PackageManager.Property getPropertyAsUser(
      String name, String app, String component, int user) {
    return installed.packageName().equals(app)
        ? installed.newer.property(name, component).orElse(null)
        : null;
  }

  @Override
  public boolean hasSystemFeature(String name, int version) {
    return Features.has(name);
  }

  @Override
  public ParceledListSlice<FeatureInfo> getSystemAvailableFeatures() {
    return new ParceledListSlice<>(Features.all());
  }

  private List<String> installed() {
    return Stream.concat(OtherApps.all().stream().map(app -> app.name), Stream.of(appName))
        .distinct()
        .toList();
  }

  private String packageOf(int uid) {
    String[] names = getPackagesForUid(uid);
    return names == null ? null : names[0];
  }

  private Stream<ProviderInfo> providers(long flags) {
    return Stream.concat(
        components.all(Kind.PROVIDER, ProviderInfo.class, flags).stream(),
        OtherApps.all().stream().flatMap(app -> app.providers().stream()));
  }

  private static Optional<OtherApp> otherApp(String name) {
    // The client library gives up as soon as it misses the store.
    if ("com.google.android.gms".equals(name) || "com.android.vending".equals(name)) {
      Limits.record(LimitKind.PLAY_SERVICES, "", PackageManager.NameNotFoundException.class);
    }
    return OtherApps.named(name);
  }

  private static ParceledListSlice<ResolveInfo> joined(
      List<ResolveInfo> own, List<ResolveInfo> others, long flags) {
    if ((flags & PackageManager.GET_RESOLVED_FILTER) == 0) {
      others.forEach(found -> found.filter = null);
    }
    own.addAll(others);
    return new ParceledListSlice<>(own);
  }

  private static ResolveInfo first(List<ResolveInfo> found) {
    return found.isEmpty() ? null : found.getFirst();
  }
}
