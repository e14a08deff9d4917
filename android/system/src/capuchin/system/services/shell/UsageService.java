package capuchin.system.services.shell;

import android.app.usage.IUsageStatsManager;
import android.app.usage.UsageStats;
import android.app.usage.UsageStatsManager;
import android.content.pm.ParceledListSlice;
import capuchin.jvm.VirtualClock;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;
import java.util.ArrayList;
import java.util.List;

/**
 * The usage statistics service. The app has been in use since it was installed, and no other has
 * been used.
 */
public final class UsageService extends IUsageStatsManager.Default {
  private final CoreServices core;

  public UsageService(CoreServices core) {
    this.core = core;
  }

  @Override
  public int getAppStandbyBucket(String app, String caller, int user) {
    return UsageStatsManager.STANDBY_BUCKET_ACTIVE;
  }

  /** Apps take an empty list to mean that they lack the access. */
  @Override
  public ParceledListSlice<UsageStats> queryUsageStats(
      int interval, long begin, long end, String caller, int user) {
    long now = VirtualClock.wallMillis();
    UsageStats own = new UsageStats();
    own.mPackageName = core.components().app().packageName();
    own.mBeginTimeStamp = now - VirtualClock.uptimeMillis();
    own.mEndTimeStamp = now;
    own.mLastTimeUsed = now;
    own.mLastTimeVisible = now;
    own.mTotalTimeInForeground = VirtualClock.uptimeMillis();
    own.mTotalTimeVisible = own.mTotalTimeInForeground;
    List<UsageStats> found = new ArrayList<>();
    if (core.permissions().special().has(Access.USAGE)
        && begin <= now
        && end > own.mBeginTimeStamp) {
      found.add(own);
    }
    return new ParceledListSlice<>(found);
  }
}
