package capuchin.system.services.accounts;

import android.accounts.Account;
import android.accounts.AccountManager;
import android.accounts.IAccountManagerResponse;
import android.os.Bundle;
import android.os.RemoteException;
import capuchin.system.binder.Parcels;
import capuchin.system.components.CoreServices;
import capuchin.system.process.AppIdentity;
import capuchin.system.services.Callbacks;
import java.util.ArrayList;
import java.util.List;

/** The account manager's calls that answer later, most of them after asking the authenticator. */
public final class AccountService extends AccountStore {
  /** What to do with an authenticator's answer. */
  private interface Outcome {
    void take(Bundle result) throws RemoteException;
  }

  private final Callbacks callbacks;

  public AccountService(CoreServices core, Callbacks callbacks) {
    super(core);
    this.callbacks = callbacks;
  }

  @Override
  public void addAccount(
      IAccountManagerResponse response,
      String type,
      String tokenType,
      String[] features,
      boolean launches,
      Bundle options) {
    Bundle sent = withCaller(options);
    ask(
        type,
        withoutToken(response),
        (app, session) -> app.addAccount(session, type, tokenType, features, sent));
  }

  @Override
  public void getAuthToken(
      IAccountManagerResponse response,
      Account account,
      String tokenType,
      boolean notifies,
      boolean launches,
      Bundle options) {
    if (!exists(account)) {
      callbacks.post(
          () -> response.onError(AccountManager.ERROR_CODE_BAD_ARGUMENTS, "no such account"));
      return;
    }
    boolean cached =
        authenticatorOf(account.type)
            .filter(found -> !found.description().customTokens)
            .isPresent();
    String token = cached ? peekAuthToken(account, tokenType) : null;
    if (token != null) {
      Bundle result = describe(account);
      result.putString(AccountManager.KEY_AUTHTOKEN, token);
      callbacks.post(() -> response.onResult(result));
      return;
    }
    Outcome remember =
        result -> {
          String fresh = result.getString(AccountManager.KEY_AUTHTOKEN);
          if (cached && fresh != null) {
            setAuthToken(account, tokenType, fresh);
          }
          response.onResult(result);
        };
    Bundle sent = withCaller(options);
    ask(
        account.type,
        then(response, remember),
        (app, session) -> app.getAuthToken(session, account, tokenType, sent));
  }

  @Override
  public void updateCredentials(
      IAccountManagerResponse response,
      Account account,
      String tokenType,
      boolean launches,
      Bundle options) {
    Bundle sent = Parcels.copy(options);
    ask(
        account.type,
        withoutToken(response),
        (app, session) -> app.updateCredentials(session, account, tokenType, sent));
  }

  @Override
  public void confirmCredentialsAsUser(
      IAccountManagerResponse response,
      Account account,
      Bundle options,
      boolean launches,
      int user) {
    Bundle sent = Parcels.copy(options);
    ask(
        account.type,
        withoutToken(response),
        (app, session) -> app.confirmCredentials(session, account, sent));
  }

  @Override
  public void editProperties(IAccountManagerResponse response, String type, boolean launches) {
    ask(type, response, (app, session) -> app.editProperties(session, type));
  }

  @Override
  public void hasFeatures(
      IAccountManagerResponse response,
      Account account,
      String[] features,
      int user,
      String caller) {
    ask(account.type, response, (app, session) -> app.hasFeatures(session, account, features));
  }

  @Override
  public void getAccountsByFeatures(
      IAccountManagerResponse response, String type, String[] features, String caller) {
    filter(response, List.of(getAccountsAsUser(type, 0, caller)), features, new ArrayList<>());
  }

  @Override
  public void getAccountByTypeAndFeatures(
      IAccountManagerResponse response, String type, String[] features, String caller) {
    Outcome first =
        result -> {
          Account[] found = result.getParcelableArray(AccountManager.KEY_ACCOUNTS, Account.class);
          response.onResult(found.length == 0 ? new Bundle() : describe(found[0]));
        };
    getAccountsByFeatures(then(response, first), type, features, caller);
  }

  @Override
  public void removeAccountAsUser(
      IAccountManagerResponse response, Account account, boolean launches, int user) {
    enforceOwn(account, "remove accounts");
    Outcome remove =
        result -> {
          if (result.getBoolean(AccountManager.KEY_BOOLEAN_RESULT)) {
            removeAccountExplicitly(account);
          }
          response.onResult(result);
        };
    ask(
        account.type,
        then(response, remove),
        (app, session) -> app.getAccountRemovalAllowed(session, account));
  }

  @Override
  public void renameAccount(IAccountManagerResponse response, Account account, String name) {
    Account renamed = new Account(name, account.type);
    Bundle result = rename(account, renamed) ? describe(renamed) : new Bundle();
    callbacks.post(() -> response.onResult(result));
  }

  /** Asks about the accounts that are {@code left}, one after another. */
  private void filter(
      IAccountManagerResponse response, List<Account> left, String[] features, List<Account> kept) {
    if (left.isEmpty() || features == null || features.length == 0) {
      kept.addAll(left);
      Bundle result = new Bundle();
      result.putParcelableArray(AccountManager.KEY_ACCOUNTS, kept.toArray(Account[]::new));
      callbacks.post(() -> response.onResult(result));
      return;
    }
    Outcome next =
        result -> {
          if (result.getBoolean(AccountManager.KEY_BOOLEAN_RESULT)) {
            kept.add(left.getFirst());
          }
          filter(response, left.subList(1, left.size()), features, kept);
        };
    hasFeatures(then(response, next), left.getFirst(), features, 0, null);
  }

  private void ask(String type, IAccountManagerResponse response, Session.Question question) {
    authenticatorOf(type)
        .ifPresentOrElse(
            found -> new Session(core, callbacks, response).start(found.service(), question),
            () ->
                callbacks.post(
                    () ->
                        response.onError(
                            AccountManager.ERROR_CODE_REMOTE_EXCEPTION, "bind failure")));
  }

  private static IAccountManagerResponse withoutToken(IAccountManagerResponse response) {
    return then(
        response,
        result -> {
          result.remove(AccountManager.KEY_AUTHTOKEN);
          response.onResult(result);
        });
  }

  /** Errors go straight to {@code response}. */
  private static IAccountManagerResponse then(IAccountManagerResponse response, Outcome outcome) {
    return new IAccountManagerResponse.Default() {
      @Override
      public void onResult(Bundle result) throws RemoteException {
        outcome.take(result);
      }

      @Override
      public void onError(int code, String message) throws RemoteException {
        response.onError(code, message);
      }
    };
  }

  private static Bundle withCaller(Bundle options) {
    Bundle sent = options == null ? new Bundle() : Parcels.copy(options);
    sent.putInt(AccountManager.KEY_CALLER_UID, AppIdentity.UID);
    sent.putInt(AccountManager.KEY_CALLER_PID, AppIdentity.PID);
    return sent;
  }

  private static Bundle describe(Account account) {
    Bundle result = new Bundle();
    result.putString(AccountManager.KEY_ACCOUNT_NAME, account.name);
    result.putString(AccountManager.KEY_ACCOUNT_TYPE, account.type);
    return result;
  }
}
