package capuchin.system.windows;

import android.app.IApplicationThread;
import android.os.Bundle;
import android.os.IBinder;
import android.view.Display;
import android.view.IWindowManager;
import android.view.IWindowSession;
import android.view.IWindowSessionCallback;
import android.view.InsetsState;
import android.view.WindowInsets;
import android.window.WindowContextInfo;
import capuchin.system.binder.Binders;
import capuchin.system.packages.Permissions;

/** The window manager's questions and settings that concern no single window. */
public final class WindowService extends IWindowManager.Default {
  private final Windows windows;
  private final Permissions permissions;

  public WindowService(Windows windows, Permissions permissions) {
    this.windows = windows;
    this.permissions = permissions;
  }

  @Override
  public IWindowSession openSession(IWindowSessionCallback callback) {
    return Binders.publish(IWindowSession.class, new WindowSession(windows, permissions));
  }

  @Override
  public float getCurrentAnimatorScale() {
    return 1;
  }

  @Override
  public boolean isInTouchMode(int display) {
    return windows.touchMode;
  }

  @Override
  public void setInTouchMode(boolean inTouchMode, int display) {
    windows.setTouchMode(inTouchMode);
  }

  @Override
  public boolean hasNavigationBar(int display) {
    return true;
  }

  @Override
  public int getDefaultDisplayRotation() {
    return windows.screen().rotation();
  }

  @Override
  public boolean getWindowInsets(int display, IBinder token, InsetsState out) {
    out.set(windows.screen().insets(WindowInsets.Type.defaultVisible()));
    return false;
  }

  @Override
  public WindowContextInfo attachWindowContextToDisplayArea(
      IApplicationThread app, IBinder token, int type, int display, Bundle options) {
    return new WindowContextInfo(windows.screen().configuration(), Display.DEFAULT_DISPLAY);
  }
}
