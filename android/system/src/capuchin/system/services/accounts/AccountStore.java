package capuchin.system.services.accounts;

import android.accounts.Account;
import android.accounts.AccountManager;
import android.accounts.AuthenticatorDescription;
import android.accounts.IAccountManager;
import android.content.Intent;
import android.os.Bundle;
import capuchin.system.binder.Refusal;
import capuchin.system.components.CoreServices;
import capuchin.system.process.AppIdentity;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The phone's accounts and their secrets. The only authenticators are the app's. */
abstract class AccountStore extends IAccountManager.Default {
  private static final class Entry {
    final Map<String, String> userData = new HashMap<>();
    final Map<String, String> tokens = new HashMap<>();
    final Map<String, Integer> visibility = new HashMap<>();
    String password;
    String previousName;
  }

  final CoreServices core;
  private final Map<Account, Entry> accounts = new LinkedHashMap<>();

  AccountStore(CoreServices core) {
    this.core = core;
  }

  @Override
  public AuthenticatorDescription[] getAuthenticatorTypes(int user) {
    return Authenticator.allOf(core.components()).stream()
        .map(Authenticator::description)
        .toArray(AuthenticatorDescription[]::new);
  }

  @Override
  public Account[] getAccountsAsUser(String type, int user, String caller) {
    return accounts.keySet().stream()
        .filter(account -> type == null || type.equals(account.type))
        .toArray(Account[]::new);
  }

  @Override
  public Account[] getAccountsByTypeForPackage(String type, String packageName, String caller) {
    return getAccountsAsUser(type, 0, caller);
  }

  @Override
  public boolean addAccountExplicitly(
      Account account, String password, Bundle data, String caller) {
    enforceOwn(account, "explicitly add accounts");
    if (accounts.containsKey(account)) {
      return false;
    }
    Entry entry = new Entry();
    entry.password = password;
    if (data != null) {
      data.keySet().forEach(key -> entry.userData.put(key, data.getString(key)));
    }
    accounts.put(new Account(account.name, account.type), entry);
    announceChange();
    return true;
  }

  @Override
  @SuppressWarnings("rawtypes") // The interface has a raw type.
  public boolean addAccountExplicitlyWithVisibility(
      Account account, String password, Bundle data, Map visibility, String caller) {
    boolean added = addAccountExplicitly(account, password, data, caller);
    Map<?, ?> byPackage = visibility;
    if (added && byPackage != null) {
      byPackage.forEach(
          (name, value) -> setAccountVisibility(account, (String) name, (Integer) value));
    }
    return added;
  }

  @Override
  public boolean removeAccountExplicitly(Account account) {
    if (account == null) {
      return false;
    }
    enforceOwn(account, "explicitly remove accounts");
    boolean removed = accounts.remove(account) != null;
    if (removed) {
      announceChange();
    }
    return removed;
  }

  @Override
  public String getPassword(Account account) {
    return entry(account, "get secrets for accounts").password;
  }

  @Override
  public void setPassword(Account account, String password) {
    Entry entry = entry(account, "set secrets for accounts");
    entry.password = password;
    entry.tokens.clear();
  }

  @Override
  public void clearPassword(Account account) {
    setPassword(account, null);
  }

  @Override
  public String getUserData(Account account, String key) {
    return entry(account, "get user data for accounts").userData.get(key);
  }

  @Override
  public void setUserData(Account account, String key, String value) {
    entry(account, "set user data for accounts").userData.put(key, value);
  }

  @Override
  public String peekAuthToken(Account account, String tokenType) {
    return entry(account, "peek the authtokens associated with accounts").tokens.get(tokenType);
  }

  @Override
  public void setAuthToken(Account account, String tokenType, String token) {
    entry(account, "set auth tokens associated with accounts").tokens.put(tokenType, token);
  }

  @Override
  public void invalidateAuthToken(String type, String token) {
    for (Account account : getAccountsAsUser(type, 0, null)) {
      accounts.get(account).tokens.values().removeIf(token::equals);
    }
  }

  @Override
  public boolean setAccountVisibility(Account account, String packageName, int visibility) {
    entry(account, "get secrets for accounts").visibility.put(packageName, visibility);
    return exists(account);
  }

  @Override
  public int getAccountVisibility(Account account, String packageName) {
    boolean own = exists(account) && core.components().app().packageName().equals(packageName);
    return entry(account, "get secrets for accounts")
        .visibility
        .getOrDefault(
            packageName,
            own ? AccountManager.VISIBILITY_VISIBLE : AccountManager.VISIBILITY_NOT_VISIBLE);
  }

  @Override
  public boolean accountAuthenticated(Account account) {
    enforceOwn(account, "notify authentication for accounts");
    return exists(account);
  }

  @Override
  public String getPreviousName(Account account) {
    return exists(account) ? accounts.get(account).previousName : null;
  }

  boolean exists(Account account) {
    return accounts.containsKey(account);
  }

  /** Returns whether there was such an account, and the new name was free. */
  boolean rename(Account account, Account renamed) {
    enforceOwn(account, "rename accounts");
    if (!exists(account) || exists(renamed)) {
      return false;
    }
    Entry entry = accounts.remove(account);
    entry.previousName = account.name;
    accounts.put(renamed, entry);
    announceChange();
    return true;
  }

  Optional<Authenticator> authenticatorOf(String type) {
    return Authenticator.allOf(core.components()).stream()
        .filter(found -> found.description().type.equals(type))
        .findFirst();
  }

  void enforceOwn(Account account, String operation) {
    if (!exists(account) && authenticatorOf(account.type).isEmpty()) {
      throw Refusal.of(
          new SecurityException(
              "uid " + AppIdentity.UID + " cannot " + operation + " of type: " + account.type));
    }
  }

  /** An account that does not exist reads as empty, and forgets what is written to it. */
  private Entry entry(Account account, String operation) {
    enforceOwn(account, operation);
    return exists(account) ? accounts.get(account) : new Entry();
  }

  @SuppressWarnings("deprecation") // Android still sends it.
  private void announceChange() {
    String app = core.components().app().packageName();
    core.broadcasts()
        .send(new Intent(AccountManager.ACTION_VISIBLE_ACCOUNTS_CHANGED).setPackage(app));
    core.broadcasts()
        .send(new Intent(AccountManager.LOGIN_ACCOUNTS_CHANGED_ACTION).setPackage(app));
  }
}
