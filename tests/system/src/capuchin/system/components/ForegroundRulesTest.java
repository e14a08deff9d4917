package capuchin.system.components;

import static android.Manifest.permission.FOREGROUND_SERVICE;
import static android.content.pm.ServiceInfo.FOREGROUND_SERVICE_TYPE_CAMERA;
import static android.content.pm.ServiceInfo.FOREGROUND_SERVICE_TYPE_LOCATION;
import static android.content.pm.ServiceInfo.FOREGROUND_SERVICE_TYPE_MANIFEST;
import static android.content.pm.ServiceInfo.FOREGROUND_SERVICE_TYPE_SHORT_SERVICE;
import static org.junit.Assert.assertThrows;

import android.app.MissingForegroundServiceTypeException;
import android.content.pm.ServiceInfo;
import capuchin.system.FrameworkCase;
import capuchin.system.packages.TestManifest;
import org.junit.Test;

public final class ForegroundRulesTest extends FrameworkCase {
  private static final int AS_DECLARED = FOREGROUND_SERVICE_TYPE_MANIFEST;

  private static void startForeground(TestManifest manifest, int declaredTypes, int askedTypes) {
    ServiceInfo service = manifest.service("Service");
    service.mForegroundServiceType = declaredTypes;
    ForegroundRules.check(service, askedTypes, manifest.permissions());
  }

  private static TestManifest permitted(int targetSdk) {
    return new TestManifest(targetSdk).requests(FOREGROUND_SERVICE);
  }

  @Test
  public void fromTarget28ThePermissionIsNeeded() {
    startForeground(new TestManifest(27), 0, AS_DECLARED);
    startForeground(permitted(28), 0, AS_DECLARED);
    assertThrows(
        SecurityException.class, () -> startForeground(new TestManifest(28), 0, AS_DECLARED));
  }

  @Test
  public void theTypesMustBeAmongThoseDeclared() {
    int camera = FOREGROUND_SERVICE_TYPE_CAMERA;
    int both = camera | FOREGROUND_SERVICE_TYPE_LOCATION;
    startForeground(permitted(33), both, camera);
    assertThrows(
        IllegalArgumentException.class, () -> startForeground(permitted(33), camera, both));
  }

  @Test
  public void fromTarget34ATypeIsNeeded() {
    startForeground(permitted(33), 0, AS_DECLARED);
    startForeground(permitted(34), FOREGROUND_SERVICE_TYPE_SHORT_SERVICE, AS_DECLARED);
    assertThrows(
        MissingForegroundServiceTypeException.class,
        () -> startForeground(permitted(34), 0, AS_DECLARED));
  }
}
