package capuchin.system.services.hardware;

import android.hardware.biometrics.BiometricAuthenticator;
import android.hardware.biometrics.BiometricConstants;
import android.hardware.biometrics.BiometricManager;
import android.hardware.biometrics.IAuthService;
import android.hardware.biometrics.IBiometricServiceReceiver;
import android.hardware.biometrics.PromptInfo;
import android.os.IBinder;
import capuchin.system.binder.ByName;
import capuchin.system.services.Callbacks;

/** The biometric service. The phone has no biometric sensor and no screen lock. */
public final class BiometricService extends IAuthService.Default {
  private final Callbacks callbacks;

  public BiometricService(Callbacks callbacks) {
    this.callbacks = callbacks;
  }

  @ByName
  public int canAuthenticate(int authenticators) {
    return allowsScreenLock(authenticators)
        ? BiometricManager.BIOMETRIC_ERROR_NONE_ENROLLED
        : BiometricManager.BIOMETRIC_ERROR_NO_HARDWARE;
  }

  @Override
  public long authenticate(
      IBinder token,
      long session,
      int user,
      IBiometricServiceReceiver receiver,
      String caller,
      PromptInfo prompt) {
    int error =
        allowsScreenLock(prompt.getAuthenticators())
            ? BiometricConstants.BIOMETRIC_ERROR_NO_DEVICE_CREDENTIAL
            : BiometricConstants.BIOMETRIC_ERROR_HW_NOT_PRESENT;
    callbacks.post(() -> receiver.onError(BiometricAuthenticator.TYPE_NONE, error, 0));
    return 1;
  }

  private static boolean allowsScreenLock(int authenticators) {
    return (authenticators & BiometricManager.Authenticators.DEVICE_CREDENTIAL) != 0;
  }
}
