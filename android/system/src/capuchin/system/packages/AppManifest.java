package capuchin.system.packages;

import android.content.pm.ApplicationInfo;
import android.content.pm.PackageParser;
import android.os.Build;
import capuchin.system.process.Storage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the app's manifest declares. It needs no resources, so the rules that read it need no APK.
 */
@SuppressWarnings("deprecation") // See InstalledApp.
public class AppManifest {
  final PackageParser.Package parsed;
  private final Storage storage;
  private final Set<String> receiverActions = new HashSet<>();

  AppManifest(PackageParser.Package parsed, Storage storage) {
    this.parsed = parsed;
    this.storage = storage;
    for (PackageParser.Activity receiver : parsed.receivers) {
      receiver.intents.forEach(
          filter -> filter.actionsIterator().forEachRemaining(receiverActions::add));
    }
  }

  public String packageName() {
    return parsed.packageName;
  }

  /** The shared libraries without which a phone would not install the app. */
  public List<String> requiredLibraries() {
    return parsed.usesLibraries == null ? List.of() : List.copyOf(parsed.usesLibraries);
  }

  /** The translator has gone by the same rule, in {@code gets_apache_http}. */
  public boolean getsApacheHttp() {
    String name = "org.apache.http.legacy";
    return targetSdk() < Build.VERSION_CODES.P
        || requiredLibraries().contains(name)
        || (parsed.usesOptionalLibraries != null && parsed.usesOptionalLibraries.contains(name));
  }

  public boolean declaresReceiverOf(String action) {
    return receiverActions.contains(action);
  }

  public boolean hasLargeHeap() {
    return (parsed.applicationInfo.flags & ApplicationInfo.FLAG_LARGE_HEAP) != 0;
  }

  public int targetSdk() {
    return parsed.applicationInfo.targetSdkVersion;
  }

  /** Adds to the parser's answer what only the installer knows. */
  ApplicationInfo complete(ApplicationInfo generated) {
    ApplicationInfo info = new ApplicationInfo(generated);
    info.dataDir = storage.dataOf(packageName()).toString();
    info.credentialProtectedDataDir = info.dataDir;
    info.deviceProtectedDataDir = storage.deviceProtectedDataOf(packageName()).toString();
    return info;
  }
}
