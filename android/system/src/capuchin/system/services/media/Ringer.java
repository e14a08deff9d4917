package capuchin.system.services.media;

import android.app.NotificationManager;
import android.content.Intent;
import android.media.AudioManager;
import android.os.Build;
import android.provider.Settings;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;

/** The ringer's mode, and Do Not Disturb, under which apps see it as silent. */
public final class Ringer {
  private final CoreServices core;
  private int chosen = AudioManager.RINGER_MODE_NORMAL;
  private int zenMode = Settings.Global.ZEN_MODE_OFF;
  private boolean consulted;

  public Ringer(CoreServices core) {
    this.core = core;
  }

  /** The sticky broadcast that tells the mode. */
  public Intent announcement() {
    return new Intent(AudioManager.RINGER_MODE_CHANGED_ACTION)
        .addFlags(Intent.FLAG_RECEIVER_REGISTERED_ONLY)
        .putExtra(AudioManager.EXTRA_RINGER_MODE, shownMode());
  }

  /** As the user does. */
  public void setDoNotDisturb(boolean on) {
    setZenMode(
        on ? Settings.Global.ZEN_MODE_IMPORTANT_INTERRUPTIONS : Settings.Global.ZEN_MODE_OFF);
  }

  public void setZenMode(int next) {
    change(chosen, next);
  }

  /** One of {@code Settings.Global.ZEN_MODE_*}. */
  public int zenMode() {
    return zenMode;
  }

  /** Whether the app has read or set the mode since the last call. */
  public boolean drainConsulted() {
    boolean was = consulted;
    consulted = false;
    return was;
  }

  int mode() {
    consulted = true;
    return shownMode();
  }

  /** As an app does. Since Android 7, it needs a special access to enter or leave silence. */
  void set(int wanted) {
    boolean silent = wanted == AudioManager.RINGER_MODE_SILENT;
    consulted = true;
    if (silent != isDoNotDisturb()
        && core.components().app().targetSdk() >= Build.VERSION_CODES.N) {
      core.permissions()
          .special()
          .enforce(Access.DO_NOT_DISTURB, "Not allowed to change Do Not Disturb state");
    }
    if (!silent) {
      change(wanted, Settings.Global.ZEN_MODE_OFF);
    } else if (!isDoNotDisturb()) {
      setDoNotDisturb(true);
    }
  }

  private boolean isDoNotDisturb() {
    return zenMode != Settings.Global.ZEN_MODE_OFF;
  }

  private int shownMode() {
    return isDoNotDisturb() ? AudioManager.RINGER_MODE_SILENT : chosen;
  }

  private void change(int mode, int nextZenMode) {
    int before = shownMode();
    if (nextZenMode != zenMode) {
      core.broadcasts()
          .send(
              new Intent(NotificationManager.ACTION_INTERRUPTION_FILTER_CHANGED)
                  .addFlags(Intent.FLAG_RECEIVER_REGISTERED_ONLY));
    }
    chosen = mode;
    zenMode = nextZenMode;
    if (shownMode() != before) {
      core.broadcasts().sendSticky(announcement());
    }
  }
}
