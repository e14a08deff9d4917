package capuchin.system.services.shell;

import android.app.usage.IUsageStatsManager;
import android.app.usage.UsageStatsManager;

/** The app is in active use, and nothing is known of any other. */
public final class UsageService extends IUsageStatsManager.Default {
  @Override
  public int getAppStandbyBucket(String app, String caller, int user) {
    return UsageStatsManager.STANDBY_BUCKET_ACTIVE;
  }
}
