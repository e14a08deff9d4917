package capuchin.system.services.shell;

import android.app.admin.DevicePolicyManager;
import android.app.admin.IDevicePolicyManager;
import android.content.IRestrictionsManager;
import android.os.Build;
import android.os.Bundle;
import android.os.ISecurityStateManager;
import android.os.SecurityStateManager;
import capuchin.system.binder.Refusal;
import capuchin.system.process.AppIdentity;

/** The policy services of a phone that nobody manages, and of which no app is an administrator. */
public final class Policies {
  private Policies() {}

  /** What an employer could configure. */
  public static final class Restrictions extends IRestrictionsManager.Default {
    @Override
    public Bundle getApplicationRestrictions(String caller) {
      return new Bundle();
    }
  }

  /** How up to date the phone is. */
  public static final class SecurityState extends ISecurityStateManager.Default {
    @Override
    public Bundle getGlobalSecurityState() {
      return Bundle.forPair(SecurityStateManager.KEY_SYSTEM_SPL, Build.VERSION.SECURITY_PATCH);
    }
  }

  /** The device policy manager. */
  public static final class Administration extends IDevicePolicyManager.Default {
    @Override
    public int getStorageEncryptionStatus(String caller, int user) {
      return DevicePolicyManager.ENCRYPTION_STATUS_ACTIVE_PER_USER;
    }

    @Override
    public void lockNow(int flags, String caller, boolean parent) {
      throw Refusal.of(new SecurityException("No active admin owned by uid " + AppIdentity.UID));
    }
  }
}
