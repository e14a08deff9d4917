package capuchin.system.services;

import android.content.pm.UserInfo;
import android.os.Bundle;
import android.os.IUserManager;
import android.os.UserHandle;
import capuchin.system.binder.ByName;
import java.util.ArrayList;
import java.util.List;

/** The user manager. The phone has one user, who has unlocked it. */
public final class UserService extends IUserManager.Default {
  @Override
  public UserInfo getUserInfo(int user) {
    return new UserInfo(UserHandle.USER_SYSTEM, "Owner", UserInfo.FLAG_ADMIN | UserInfo.FLAG_FULL);
  }

  @Override
  public int[] getProfileIds(int user, boolean enabledOnly) {
    return new int[] {UserHandle.USER_SYSTEM};
  }

  @Override
  public int[] getProfileIdsExcludingHidden(int user, boolean enabledOnly) {
    return getProfileIds(user, enabledOnly);
  }

  @Override
  public String getProfileType(int user) {
    return "";
  }

  @Override
  public boolean isUserRunning(int user) {
    return true;
  }

  @Override
  public boolean isUserUnlocked(int user) {
    return true;
  }

  @Override
  public boolean isUserUnlockingOrUnlocked(int user) {
    return true;
  }

  @Override
  public Bundle getUserRestrictions(int user) {
    return new Bundle();
  }

  @Override
  public Bundle getApplicationRestrictions(String packageName) {
    return new Bundle();
  }

  @Override
  public List<UserInfo> getProfiles(int user, boolean enabledOnly) {
    return new ArrayList<>(List.of(getUserInfo(user)));
  }

  @ByName
  public List<UserInfo> getUsers() {
    return getProfiles(UserHandle.USER_SYSTEM, true);
  }
}
