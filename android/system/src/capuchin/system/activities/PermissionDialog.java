package capuchin.system.activities;

import android.content.Intent;
import android.content.pm.PackageManager;
import capuchin.system.packages.Permissions;
import java.util.Arrays;

/** The system's activity that asks the person for runtime permissions. */
record PermissionDialog(Permissions permissions, String[] names) {
  /** Null when {@code intent} is no request for permissions. */
  static PermissionDialog of(Intent intent, Permissions permissions) {
    if (!PackageManager.ACTION_REQUEST_PERMISSIONS.equals(intent.getAction())) {
      return null;
    }
    String[] names = intent.getStringArrayExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES);
    return new PermissionDialog(permissions, names == null ? new String[0] : names);
  }

  boolean hasQuestion() {
    return Arrays.stream(names).anyMatch(permissions::isOpenQuestion);
  }

  /** Gives every open question the same answer, and returns the dialog's result. */
  Intent answer(boolean allow) {
    Arrays.stream(names).forEach(name -> permissions.answer(name, allow));
    return new Intent(PackageManager.ACTION_REQUEST_PERMISSIONS)
        .putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES, names)
        .putExtra(
            PackageManager.EXTRA_REQUEST_PERMISSIONS_RESULTS,
            Arrays.stream(names).mapToInt(permissions::check).toArray());
  }
}
