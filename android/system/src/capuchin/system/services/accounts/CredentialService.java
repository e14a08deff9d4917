package capuchin.system.services.accounts;

import android.credentials.ClearCredentialStateException;
import android.credentials.ClearCredentialStateRequest;
import android.credentials.CreateCredentialException;
import android.credentials.CreateCredentialRequest;
import android.credentials.GetCredentialException;
import android.credentials.GetCredentialRequest;
import android.credentials.IClearCredentialStateCallback;
import android.credentials.ICreateCredentialCallback;
import android.credentials.ICredentialManager;
import android.credentials.IGetCredentialCallback;
import android.credentials.IPrepareGetCredentialCallback;
import android.credentials.PrepareGetCredentialResponseInternal;
import android.os.CancellationSignal;
import android.os.ICancellationSignal;
import capuchin.system.services.Callbacks;

/** The credential manager. The phone has no provider of passwords and passkeys. */
public final class CredentialService extends ICredentialManager.Default {
  private final Callbacks callbacks;

  public CredentialService(Callbacks callbacks) {
    this.callbacks = callbacks;
  }

  @Override
  public ICancellationSignal executeGetCredential(
      GetCredentialRequest request, IGetCredentialCallback result, String caller) {
    return answer(
        () ->
            result.onError(
                GetCredentialException.TYPE_NO_CREDENTIAL,
                "No credentials available on this device."));
  }

  @Override
  public ICancellationSignal executePrepareGetCredential(
      GetCredentialRequest request,
      IPrepareGetCredentialCallback result,
      IGetCredentialCallback later,
      String caller) {
    return answer(
        () ->
            result.onResponse(
                new PrepareGetCredentialResponseInternal(false, null, false, false, null)));
  }

  @Override
  public ICancellationSignal executeCreateCredential(
      CreateCredentialRequest request, ICreateCredentialCallback result, String caller) {
    return answer(
        () ->
            result.onError(
                CreateCredentialException.TYPE_NO_CREATE_OPTIONS, "No create options available."));
  }

  @Override
  public ICancellationSignal clearCredentialState(
      ClearCredentialStateRequest request, IClearCredentialStateCallback result, String caller) {
    return answer(
        () ->
            result.onError(
                ClearCredentialStateException.TYPE_UNKNOWN,
                "No credentials available on this device."));
  }

  @Override
  public boolean isServiceEnabled() {
    return true;
  }

  private ICancellationSignal answer(Callbacks.Call call) {
    callbacks.post(call);
    return CancellationSignal.createTransport();
  }
}
