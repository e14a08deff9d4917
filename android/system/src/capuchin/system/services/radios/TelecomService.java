package capuchin.system.services.radios;

import android.app.role.RoleManager;
import android.content.Intent;
import android.telecom.PhoneAccount;
import android.telecom.PhoneAccountHandle;
import capuchin.system.binder.ByName;
import capuchin.system.packages.OtherApps;
import capuchin.system.packages.RoleService;
import com.android.internal.telecom.ITelecomService;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Knows the dialer, and keeps the app's own calling accounts. */
public final class TelecomService extends ITelecomService.Default {
  private final RoleService roles;
  private final Map<PhoneAccountHandle, PhoneAccount> accounts = new LinkedHashMap<>();

  public TelecomService(RoleService roles) {
    this.roles = roles;
  }

  @Override
  public String getDefaultDialerPackage(String caller) {
    return roles.holderOf(RoleManager.ROLE_DIALER);
  }

  @Override
  public String getSystemDialerPackage(String caller) {
    return OtherApps.DIALER;
  }

  @ByName(until = 36)
  public Intent createManageBlockedNumbersIntent() {
    return new Intent("android.telecom.action.MANAGE_BLOCKED_NUMBERS")
        .setPackage(getTelecomUiPackageName());
  }

  @ByName(since = 37)
  public String getTelecomUiPackageName() {
    return "com.android.server.telecom";
  }

  @Override
  public void registerPhoneAccount(PhoneAccount account, String caller) {
    accounts.put(account.getAccountHandle(), account);
  }

  @Override
  public void unregisterPhoneAccount(PhoneAccountHandle handle, String caller) {
    accounts.remove(handle);
  }

  @Override
  public PhoneAccount getPhoneAccount(PhoneAccountHandle handle, String caller) {
    return accounts.get(handle);
  }

  @ByName
  public List<PhoneAccountHandle> getOwnSelfManagedPhoneAccounts() {
    return accounts.values().stream()
        .filter(PhoneAccount::isSelfManaged)
        .map(PhoneAccount::getAccountHandle)
        .collect(Collectors.toList());
  }
}
