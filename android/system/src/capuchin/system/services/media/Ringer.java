package capuchin.system.services.media;

import android.content.Intent;
import android.media.AudioManager;
import android.os.Build;
import capuchin.system.binder.Refusal;
import capuchin.system.components.Core;

/** The ringer's mode, and Do Not Disturb, under which apps see it as silent. */
public final class Ringer {
  private final Core core;
  private int chosen = AudioManager.RINGER_MODE_NORMAL;
  private boolean doNotDisturb;
  private boolean consulted;

  public Ringer(Core core) {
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
    change(chosen, on);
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
    if (silent != doNotDisturb && core.components().app().targetSdk() >= Build.VERSION_CODES.N) {
      throw Refusal.of(new SecurityException("Not allowed to change Do Not Disturb state"));
    }
    change(silent ? chosen : wanted, silent);
  }

  private int shownMode() {
    return doNotDisturb ? AudioManager.RINGER_MODE_SILENT : chosen;
  }

  private void change(int mode, boolean silent) {
    int before = shownMode();
    chosen = mode;
    doNotDisturb = silent;
    if (shownMode() != before) {
      core.broadcasts().sendSticky(announcement());
    }
  }
}
