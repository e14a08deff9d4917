package capuchin.system.components;

import android.Manifest;
import android.app.MissingForegroundServiceTypeException;
import android.content.pm.ServiceInfo;
import android.os.Build;
import capuchin.system.binder.Refusal;
import capuchin.system.packages.Permissions;

/** What Android demands of a service that calls {@code startForeground}. */
final class ForegroundRules {
  private ForegroundRules() {}

  static void check(ServiceInfo service, int askedTypes, Permissions permissions) {
    int targetSdk = service.applicationInfo.targetSdkVersion;
    if (targetSdk >= Build.VERSION_CODES.P) {
      permissions.enforce("startForeground", Manifest.permission.FOREGROUND_SERVICE);
    }
    int declared = service.getForegroundServiceType();
    int types = askedTypes == ServiceInfo.FOREGROUND_SERVICE_TYPE_MANIFEST ? declared : askedTypes;
    if ((types & ~declared) != 0) {
      throw Refusal.of(
          new IllegalArgumentException(
              String.format(
                  "foregroundServiceType 0x%08X is not a subset of foregroundServiceType attribute"
                      + " 0x%08X in service element of manifest file",
                  types, declared)));
    }
    if (declared == 0 && targetSdk >= Build.VERSION_CODES.UPSIDE_DOWN_CAKE) {
      throw Refusal.of(
          new MissingForegroundServiceTypeException(
              "Starting FGS without a type  targetSDK=" + targetSdk));
    }
  }
}
