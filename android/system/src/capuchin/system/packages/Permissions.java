package capuchin.system.packages;

import android.Manifest;
import android.content.pm.PackageManager;
import android.os.Build;
import capuchin.system.binder.Refusal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** The app holds every permission that it asks for in its manifest, as after {@code install -g}. */
public final class Permissions {
  private final Set<String> granted = new HashSet<>();

  @SuppressWarnings("deprecation") // See InstalledApp.
  public Permissions(InstalledApp app) {
    granted.addAll(app.parsed.requestedPermissions);
    imply(Manifest.permission.WRITE_EXTERNAL_STORAGE, Manifest.permission.READ_EXTERNAL_STORAGE);
    imply(Manifest.permission.ACCESS_FINE_LOCATION, Manifest.permission.ACCESS_COARSE_LOCATION);
    if (app.targetSdk() < Build.VERSION_CODES.TIRAMISU) {
      granted.add(Manifest.permission.POST_NOTIFICATIONS);
    }
  }

  public boolean holds(String permission) {
    return granted.contains(permission);
  }

  Set<String> granted() {
    return Set.copyOf(granted);
  }

  /** Throws what Android throws when the app holds none of {@code anyOf}. */
  public void enforce(String operation, String... anyOf) {
    if (Arrays.stream(anyOf).noneMatch(this::holds)) {
      throw Refusal.of(
          new SecurityException(
              "Permission Denial: " + operation + " requires " + String.join(" or ", anyOf)));
    }
  }

  public int check(String permission) {
    return holds(permission) ? PackageManager.PERMISSION_GRANTED : PackageManager.PERMISSION_DENIED;
  }

  private void imply(String held, String implied) {
    if (holds(held)) {
      granted.add(implied);
    }
  }
}
