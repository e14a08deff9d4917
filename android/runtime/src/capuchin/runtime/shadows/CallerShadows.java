package capuchin.runtime.shadows;

import android.os.PermissionEnforcer;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Lets the system call into the app, although within one JVM every caller looks like the app. */
public final class CallerShadows {
  private CallerShadows() {}

  /** In an app it guards only what the system calls, such as an account authenticator. */
  @Implements(PermissionEnforcer.class)
  public static final class ShadowPermissionEnforcer {
    @Implementation
    public static void enforcePermission(String permission, int pid, int uid) {}
  }
}
