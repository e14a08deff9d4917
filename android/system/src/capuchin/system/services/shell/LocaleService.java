package capuchin.system.services.shell;

import android.app.ActivityManager;
import android.app.ILocaleManager;
import android.os.LocaleList;
import android.os.RemoteException;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;

/** Remembers the language that the app chose for itself, but does not apply it. */
public final class LocaleService extends ILocaleManager.Default {
  private LocaleList chosen = LocaleList.getEmptyLocaleList();

  @Override
  public void setApplicationLocales(String app, int user, LocaleList locales, boolean delegated) {
    if (!locales.isEmpty()) {
      Limits.record(LimitKind.APP_LOCALE);
    }
    chosen = locales;
  }

  @Override
  public LocaleList getApplicationLocales(String app, int user) {
    return chosen;
  }

  @Override
  public LocaleList getSystemLocales() throws RemoteException {
    return ActivityManager.getService().getConfiguration().getLocales();
  }
}
