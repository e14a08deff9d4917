package capuchin.system.packages;

import android.content.pm.ActivityInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.content.pm.PermissionInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.ServiceInfo;
import android.content.pm.Signature;
import android.content.pm.SigningDetails;
import android.content.pm.SigningInfo;
import android.content.pm.pkg.FrameworkPackageUserState;
import android.os.Build;
import android.util.ArraySet;
import capuchin.jvm.VirtualClock;
import capuchin.system.packages.Components.Kind;
import java.lang.reflect.Array;
import java.util.List;

/** Builds the answers of {@code getPackageInfo}. */
@SuppressWarnings("deprecation") // See InstalledApp.
final class PackageInfos {
  private static final int COMPONENT_FLAGS =
      PackageManager.GET_ACTIVITIES
          | PackageManager.GET_RECEIVERS
          | PackageManager.GET_SERVICES
          | PackageManager.GET_PROVIDERS;

  private PackageInfos() {}

  static PackageInfo ofApp(Components components, Permissions permissions, long flags) {
    AppManifest app = components.app();
    long installedAt = VirtualClock.wallMillis() - VirtualClock.uptimeMillis();
    PackageInfo info =
        PackageParser.generatePackageInfo(
            app.parsed,
            new int[0],
            Components.parserFlags(flags) & ~COMPONENT_FLAGS,
            installedAt,
            installedAt,
            permissions.granted(),
            FrameworkPackageUserState.DEFAULT,
            0);
    info.applicationInfo = components.applicationInfo(flags);
    if ((flags & PackageManager.GET_ACTIVITIES) != 0) {
      info.activities = arrayOf(components, Kind.ACTIVITY, ActivityInfo.class, flags);
    }
    if ((flags & PackageManager.GET_RECEIVERS) != 0) {
      info.receivers = arrayOf(components, Kind.RECEIVER, ActivityInfo.class, flags);
    }
    if ((flags & PackageManager.GET_SERVICES) != 0) {
      info.services = arrayOf(components, Kind.SERVICE, ServiceInfo.class, flags);
    }
    if ((flags & PackageManager.GET_PROVIDERS) != 0) {
      info.providers = arrayOf(components, Kind.PROVIDER, ProviderInfo.class, flags);
    }
    if (asksSignatures(flags)) {
      sign(info, Signatures.of(app.parsed.baseCodePath));
    }
    return info;
  }

  static PackageInfo ofOtherApp(OtherApp app, long flags) {
    PackageInfo info = app.packageInfo(flags);
    info.firstInstallTime = Build.TIME;
    info.lastUpdateTime = Build.TIME;
    if (app.name.equals("android") && (flags & PackageManager.GET_PERMISSIONS) != 0) {
      info.permissions =
          PermissionCatalog.platform(PermissionInfo.class)
              .map(PermissionService::copy)
              .toArray(PermissionInfo[]::new);
    }
    if (asksSignatures(flags)) {
      sign(info, Signatures.ofPlatform());
    }
    return info;
  }

  private static boolean asksSignatures(long flags) {
    return (flags & (PackageManager.GET_SIGNATURES | PackageManager.GET_SIGNING_CERTIFICATES)) != 0;
  }

  private static void sign(PackageInfo info, Signature[] signatures) {
    info.signatures = signatures;
    info.signingInfo =
        new SigningInfo(
            new SigningDetails(
                signatures, SigningDetails.SignatureSchemeVersion.JAR, new ArraySet<>(), null));
  }

  /** Android gives null for no components. */
  @SuppressWarnings("unchecked")
  private static <T extends ComponentInfo> T[] arrayOf(
      Components components, Kind kind, Class<T> type, long flags) {
    List<T> all = components.all(kind, type, flags);
    return all.isEmpty() ? null : all.toArray((T[]) Array.newInstance(type, 0));
  }
}
