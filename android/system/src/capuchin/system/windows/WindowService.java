package capuchin.system.windows;

import android.app.IApplicationThread;
import android.os.Build;
import android.os.Bundle;
import android.os.IBinder;
import android.view.Display;
import android.view.IWindowManager;
import android.view.IWindowSession;
import android.view.IWindowSessionCallback;
import android.view.InsetsState;
import android.view.WindowInsets;
import android.view.WindowManager.LayoutParams;
import android.window.WindowContextInfo;
import capuchin.system.binder.Binders;
import capuchin.system.binder.ByName;
import capuchin.system.packages.Access;
import capuchin.system.packages.SpecialAccess;

/** The window manager's questions and settings that concern no single window. */
public final class WindowService extends IWindowManager.Default {
  private final Windows windows;
  private final SpecialAccess access;
  private final int targetSdk;

  public WindowService(Windows windows, SpecialAccess access, int targetSdk) {
    this.windows = windows;
    this.access = access;
    this.targetSdk = targetSdk;
  }

  @Override
  public IWindowSession openSession(IWindowSessionCallback callback) {
    return Binders.publish(IWindowSession.class, new WindowSession(windows, this::mayAdd));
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

  @ByName
  public boolean getWindowInsets(InsetsState outInsetsState) {
    outInsetsState.set(windows.screen().insets(WindowInsets.Type.defaultVisible()));
    return false;
  }

  @Override
  public WindowContextInfo attachWindowContextToDisplayArea(
      IApplicationThread app, IBinder token, int type, int display, Bundle options) {
    return new WindowContextInfo(windows.screen().configuration(), Display.DEFAULT_DISPLAY);
  }

  /** From target SDK 26, an overlay must be of the one type that is made for apps. */
  private boolean mayAdd(int type) {
    return !LayoutParams.isSystemAlertWindowType(type)
        || access.has(Access.OVERLAYS)
            && (type == LayoutParams.TYPE_APPLICATION_OVERLAY || targetSdk < Build.VERSION_CODES.O);
  }
}
