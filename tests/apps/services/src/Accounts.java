package fixture.services;

import android.accounts.AbstractAccountAuthenticator;
import android.accounts.Account;
import android.accounts.AccountAuthenticatorResponse;
import android.accounts.AccountManager;
import android.app.Service;
import android.content.ContentResolver;
import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import android.os.IBinder;
import fixture.Checks;
import fixture.Expect;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Accounts of the app's own type, and their sync settings. */
public final class Accounts {
  private static final String TYPE = "fixture.account";

  private final Context context;

  Accounts(Context context) {
    this.context = context;
  }

  void accounts() throws Exception {
    AccountManager manager = AccountManager.get(context);
    Expect.that(manager.getAuthenticatorTypes()[0].type.equals(TYPE), "the authenticator is known");
    BlockingQueue<Account[]> updates = new LinkedBlockingQueue<>();
    manager.addOnAccountsUpdatedListener(updates::add, null, false);
    Bundle added = manager.addAccount(TYPE, null, null, null, null, null, null).getResult();
    Account account = new Account(added.getString(AccountManager.KEY_ACCOUNT_NAME), TYPE);
    Expect.that(
        Checks.next(updates, "listeners hear of an account")[0].equals(account),
        "the authenticator adds the account");
    Expect.that(!manager.addAccountExplicitly(account, null, null), "an account is added once");
    manager.setUserData(account, "server", "home");
    Expect.that("home".equals(manager.getUserData(account, "server")), "user data is kept");
    Expect.that(
        "token".equals(manager.blockingGetAuthToken(account, "all", false)),
        "the authenticator gives tokens");
    Expect.that("token".equals(manager.peekAuthToken(account, "all")), "a token is cached");
    manager.invalidateAuthToken(TYPE, "token");
    Expect.that(manager.peekAuthToken(account, "all") == null, "a token can be invalidated");
    Account renamed = manager.renameAccount(account, "bob", null, null).getResult();
    Expect.that(
        "secret".equals(manager.getPassword(renamed)), "a renamed account keeps its password");
    manager.removeAccount(renamed, null, null, null).getResult();
    Expect.that(manager.getAccountsByType(TYPE).length == 0, "an account can be removed");
    Checks.refused(
        SecurityException.class,
        "another app's type of account is refused",
        () -> manager.addAccountExplicitly(new Account("ann", "other"), null, null));
  }

  void sync() {
    Account account = new Account("ann", TYPE);
    Expect.that(ContentResolver.getMasterSyncAutomatically(), "sync is on");
    Expect.that(ContentResolver.getIsSyncable(account, "notes") < 0, "syncability starts unknown");
    ContentResolver.setSyncAutomatically(account, "notes", true);
    Expect.that(ContentResolver.getSyncAutomatically(account, "notes"), "sync settings are kept");
    ContentResolver.addPeriodicSync(account, "notes", new Bundle(), 3600);
    Expect.that(
        ContentResolver.getPeriodicSyncs(account, "notes").get(0).period == 3600,
        "periodic syncs are kept");
  }

  /** Adds an account without asking. */
  public static final class Authenticator extends Service {
    @Override
    public IBinder onBind(Intent intent) {
      return new AbstractAccountAuthenticator(this) {
        @Override
        public Bundle addAccount(
            AccountAuthenticatorResponse response,
            String type,
            String tokenType,
            String[] features,
            Bundle options) {
          Account account = new Account("ann", type);
          AccountManager.get(Authenticator.this).addAccountExplicitly(account, "secret", null);
          return describe(account);
        }

        @Override
        public Bundle getAuthToken(
            AccountAuthenticatorResponse response,
            Account account,
            String tokenType,
            Bundle options) {
          Bundle result = describe(account);
          result.putString(AccountManager.KEY_AUTHTOKEN, "token");
          return result;
        }

        @Override
        public Bundle editProperties(AccountAuthenticatorResponse response, String type) {
          throw new UnsupportedOperationException();
        }

        @Override
        public Bundle confirmCredentials(
            AccountAuthenticatorResponse response, Account account, Bundle options) {
          throw new UnsupportedOperationException();
        }

        @Override
        public String getAuthTokenLabel(String tokenType) {
          throw new UnsupportedOperationException();
        }

        @Override
        public Bundle updateCredentials(
            AccountAuthenticatorResponse response,
            Account account,
            String tokenType,
            Bundle options) {
          throw new UnsupportedOperationException();
        }

        @Override
        public Bundle hasFeatures(
            AccountAuthenticatorResponse response, Account account, String[] features) {
          throw new UnsupportedOperationException();
        }
      }.getIBinder();
    }

    private static Bundle describe(Account account) {
      Bundle result = new Bundle();
      result.putString(AccountManager.KEY_ACCOUNT_NAME, account.name);
      result.putString(AccountManager.KEY_ACCOUNT_TYPE, account.type);
      return result;
    }
  }
}
