package capuchin.system.services.shell;

import android.app.IUiModeManager;
import android.app.UiModeManager;
import android.content.res.Configuration;
import android.content.res.Resources;
import capuchin.system.binder.ByName;

/** The UI mode manager. The dark theme does not follow the time of day. */
public final class UiModeService extends IUiModeManager.Default {
  @ByName
  public int getCurrentModeType() {
    return Configuration.UI_MODE_TYPE_NORMAL;
  }

  @ByName
  public int getNightMode() {
    return Resources.getSystem().getConfiguration().isNightModeActive()
        ? UiModeManager.MODE_NIGHT_YES
        : UiModeManager.MODE_NIGHT_NO;
  }

  @Override
  public boolean isNightModeLocked() {
    return true;
  }
}
