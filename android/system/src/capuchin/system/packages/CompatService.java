package capuchin.system.packages;

import android.content.pm.ApplicationInfo;
import com.android.internal.compat.IPlatformCompat;

/** Says which behaviour changes the app's target SDK turns on. */
public final class CompatService extends IPlatformCompat.Default {
  private final InstalledApp app;

  public CompatService(InstalledApp app) {
    this.app = app;
  }

  @Override
  public boolean isChangeEnabled(long change, ApplicationInfo info) {
    return app.getsChange(change);
  }

  @Override
  public boolean isChangeEnabledByPackageName(long change, String name, int user) {
    return app.getsChange(change);
  }

  @Override
  public boolean isChangeEnabledByUid(long change, int uid) {
    return app.getsChange(change);
  }
}
