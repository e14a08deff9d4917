package capuchin.system.services.accounts;

import android.credentials.ClearCredentialStateException;
import android.credentials.ClearCredentialStateRequest;
import android.credentials.CreateCredentialException;
import android.credentials.CreateCredentialRequest;
import android.credentials.Credential;
import android.credentials.GetCredentialException;
import android.credentials.GetCredentialRequest;
import android.credentials.GetCredentialResponse;
import android.credentials.IClearCredentialStateCallback;
import android.credentials.ICreateCredentialCallback;
import android.credentials.ICredentialManager;
import android.credentials.IGetCredentialCallback;
import android.credentials.IPrepareGetCredentialCallback;
import android.credentials.PrepareGetCredentialResponseInternal;
import android.os.Bundle;
import android.os.CancellationSignal;
import android.os.ICancellationSignal;
import capuchin.jvm.Phone;
import capuchin.system.services.Callbacks;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The credential manager. The phone has no provider of passwords and passkeys. With the simulated
 * internet it has a Google account.
 */
public final class CredentialService extends ICredentialManager.Default {
  private static final String GOOGLE_ID = "com.google.android.libraries.identity.googleid.";
  private static final String GOOGLE_TOKEN = GOOGLE_ID + "TYPE_GOOGLE_ID_TOKEN_CREDENTIAL";
  private static final String ADDRESS = "user@example.com";
  private final Callbacks callbacks;

  public CredentialService(Callbacks callbacks) {
    this.callbacks = callbacks;
  }

  @Override
  public ICancellationSignal executeGetCredential(
      GetCredentialRequest request, IGetCredentialCallback result, String caller) {
    if (Phone.internet() != null
        && Phone.isConnected()
        && request.getCredentialOptions().stream()
            .anyMatch(option -> option.getType().equals(GOOGLE_TOKEN))) {
      return answer(() -> result.onResponse(new GetCredentialResponse(googleAccount())));
    }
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

  /** Its token has no true signature. */
  private static Credential googleAccount() {
    String claims =
        """
        {"iss":"https://accounts.google.com","sub":"100000000000000000001","email":"%s",\
        "email_verified":true,"name":"Sample User","iat":1749636000,"exp":1781172000}\
        """
            .formatted(ADDRESS);
    Bundle data = new Bundle();
    data.putString(GOOGLE_ID + "BUNDLE_KEY_ID", ADDRESS);
    data.putString(GOOGLE_ID + "BUNDLE_KEY_DISPLAY_NAME", "Sample User");
    data.putString(
        GOOGLE_ID + "BUNDLE_KEY_ID_TOKEN",
        Stream.of("{\"alg\":\"RS256\"}", claims, "signature")
            .map(part -> part.getBytes(StandardCharsets.UTF_8))
            .map(Base64.getUrlEncoder().withoutPadding()::encodeToString)
            .collect(Collectors.joining(".")));
    return new Credential(GOOGLE_TOKEN, data);
  }

  private ICancellationSignal answer(Callbacks.Call call) {
    callbacks.post(call);
    return CancellationSignal.createTransport();
  }
}
