package capuchin.system.services.accounts;

import android.accounts.AccountManager;
import android.accounts.IAccountAuthenticator;
import android.accounts.IAccountAuthenticatorResponse;
import android.accounts.IAccountManagerResponse;
import android.app.IServiceConnection;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import android.os.RemoteException;
import capuchin.system.binder.Parcels;
import capuchin.system.components.CoreServices;
import capuchin.system.components.ServiceClient;
import capuchin.system.services.Callbacks;

/** One question to an authenticator: it binds the service, asks, and passes the answer on. */
final class Session extends IAccountAuthenticatorResponse.Stub {
  /** A call of the authenticator. */
  interface Question {
    void ask(IAccountAuthenticator authenticator, Session session) throws RemoteException;
  }

  private final CoreServices core;
  private final Callbacks callbacks;
  private final IAccountManagerResponse response;
  private IServiceConnection connection;
  private boolean closed;

  Session(CoreServices core, Callbacks callbacks, IAccountManagerResponse response) {
    this.core = core;
    this.callbacks = callbacks;
    this.response = response;
  }

  void start(ComponentName service, Question question) {
    connection =
        new ServiceClient(
            (name, binder) -> {
              if (binder != null) {
                callbacks.post(
                    () -> question.ask(IAccountAuthenticator.Stub.asInterface(binder), this));
              }
            });
    Intent intent = new Intent(AccountManager.ACTION_AUTHENTICATOR_INTENT).setComponent(service);
    if (!core.services().bind(intent, null, connection, Context.BIND_AUTO_CREATE)) {
      onError(AccountManager.ERROR_CODE_REMOTE_EXCEPTION, "bind failure");
    }
  }

  /** An intent is no final answer: the activity that it starts may send another. */
  @Override
  public void onResult(Bundle answer) {
    Bundle result = Parcels.copy(answer);
    if (result == null) {
      onError(AccountManager.ERROR_CODE_INVALID_RESPONSE, "null bundle returned");
    } else if (result.containsKey(AccountManager.KEY_INTENT)) {
      if (!closed) {
        callbacks.post(() -> response.onResult(result));
      }
    } else if (result.getInt(AccountManager.KEY_ERROR_CODE) > 0) {
      onError(
          result.getInt(AccountManager.KEY_ERROR_CODE),
          result.getString(AccountManager.KEY_ERROR_MESSAGE));
    } else {
      close(() -> response.onResult(result));
    }
  }

  @Override
  public void onRequestContinued() {}

  @Override
  public void onError(int code, String message) {
    close(() -> response.onError(code, message));
  }

  private void close(Callbacks.Call answer) {
    if (!closed) {
      closed = true;
      core.services().unbind(connection);
      callbacks.post(answer);
    }
  }
}
