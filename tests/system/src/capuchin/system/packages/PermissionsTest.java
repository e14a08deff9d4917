package capuchin.system.packages;

import static android.Manifest.permission.ACCESS_BACKGROUND_LOCATION;
import static android.Manifest.permission.ACCESS_COARSE_LOCATION;
import static android.Manifest.permission.ACCESS_FINE_LOCATION;
import static android.Manifest.permission.CAMERA;
import static android.Manifest.permission.INTERNET;
import static android.Manifest.permission.POST_NOTIFICATIONS;
import static android.Manifest.permission.READ_EXTERNAL_STORAGE;
import static android.Manifest.permission.READ_MEDIA_IMAGES;
import static android.Manifest.permission.REBOOT;
import static android.Manifest.permission.RECORD_AUDIO;
import static android.Manifest.permission.SCHEDULE_EXACT_ALARM;
import static android.Manifest.permission.SYSTEM_ALERT_WINDOW;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import capuchin.system.FrameworkCase;
import java.util.List;
import org.junit.Test;

public final class PermissionsTest extends FrameworkCase {
  private static Permissions install(int targetSdk, String... requested) {
    return new TestManifest(targetSdk).requests(requested).permissions();
  }

  @Test
  public void onlyNormalPermissionsComeWithTheInstall() {
    Permissions app = install(34, INTERNET, CAMERA, REBOOT);
    assertTrue(app.holds(INTERNET));
    assertFalse(app.holds(CAMERA));
    assertFalse(app.holds(REBOOT));
    assertFalse(install(34).holds(INTERNET));
  }

  @Test
  public void belowTarget23DangerousPermissionsComeWithTheInstall() {
    assertTrue(install(22, CAMERA).holds(CAMERA));
    assertFalse(install(23, CAMERA).holds(CAMERA));
  }

  @Test
  public void theUserCanGrantOnlyDeclaredDangerousPermissions() {
    Permissions app = install(34, CAMERA, REBOOT);
    List.of(CAMERA, REBOOT, RECORD_AUDIO).forEach(name -> app.answer(name, true));
    assertTrue(app.holds(CAMERA));
    assertFalse(app.holds(REBOOT));
    assertFalse(app.holds(RECORD_AUDIO));
  }

  @Test
  public void oneRefusalCallsForARationaleAndASecondIsFinal() {
    Permissions app = install(34, CAMERA);
    assertFalse(app.needsRationale(CAMERA));
    app.answer(CAMERA, false);
    assertTrue(app.needsRationale(CAMERA));
    app.answer(CAMERA, false);
    assertFalse(app.needsRationale(CAMERA));
    assertFalse(app.isOpenQuestion(CAMERA));
    app.answer(CAMERA, true);
    assertFalse(app.holds(CAMERA));
  }

  @Test
  public void fineLocationBringsCoarseLocation() {
    Permissions app = install(34, ACCESS_FINE_LOCATION);
    app.answer(ACCESS_FINE_LOCATION, true);
    assertTrue(app.holds(ACCESS_COARSE_LOCATION));
    assertFalse(app.holds(ACCESS_BACKGROUND_LOCATION));
  }

  @Test
  public void belowTarget29LocationImpliesBackgroundLocation() {
    assertTrue(install(28, ACCESS_FINE_LOCATION).declares(ACCESS_BACKGROUND_LOCATION));
    assertFalse(install(29, ACCESS_FINE_LOCATION).declares(ACCESS_BACKGROUND_LOCATION));
  }

  @Test
  public void fromTarget33MediaPermissionsReplaceTheStoragePermission() {
    Permissions old = install(32, READ_EXTERNAL_STORAGE);
    old.answer(READ_EXTERNAL_STORAGE, true);
    assertTrue(old.holds(READ_MEDIA_IMAGES));
    assertFalse(install(33, READ_EXTERNAL_STORAGE).isOpenQuestion(READ_EXTERNAL_STORAGE));
  }

  @Test
  public void fromTarget33AnAppMustAskToPostNotifications() {
    assertTrue(install(33, POST_NOTIFICATIONS).isOpenQuestion(POST_NOTIFICATIONS));
    assertFalse(install(32, POST_NOTIFICATIONS).isOpenQuestion(POST_NOTIFICATIONS));
  }

  @Test
  public void anOperationNeedsAnyOneOfItsPermissions() {
    Permissions app = install(34, ACCESS_COARSE_LOCATION);
    Runnable locate = () -> app.enforce("locate", ACCESS_FINE_LOCATION, ACCESS_COARSE_LOCATION);
    assertThrows(SecurityException.class, locate::run);
    app.answer(ACCESS_COARSE_LOCATION, true);
    locate.run();
  }

  @Test
  public void aDenialBeforeTheStartWinsOverAGrant() {
    Permissions app = install(34, CAMERA, RECORD_AUDIO);
    app.decide(List.of(CAMERA, RECORD_AUDIO), List.of(RECORD_AUDIO));
    assertTrue(app.holds(CAMERA));
    assertFalse(app.holds(RECORD_AUDIO));
  }

  @Test
  public void settingsGrantSpecialAccessOnlyToAnAppThatDeclaresIt() {
    SpecialAccess asking = install(34, SYSTEM_ALERT_WINDOW).special();
    assertFalse(asking.has(Access.OVERLAYS));
    asking.grant(Access.OVERLAYS);
    assertTrue(asking.has(Access.OVERLAYS));

    SpecialAccess silent = install(34).special();
    silent.grant(Access.OVERLAYS);
    assertFalse(silent.has(Access.OVERLAYS));
  }

  @Test
  public void fromTarget33ExactAlarmsAreDeniedByDefault() {
    assertTrue(install(32, SCHEDULE_EXACT_ALARM).special().has(Access.EXACT_ALARMS));
    assertFalse(install(33, SCHEDULE_EXACT_ALARM).special().has(Access.EXACT_ALARMS));
  }
}
