package capuchin.system.windows;

import android.content.res.Configuration;
import android.graphics.Rect;
import android.os.Bundle;
import android.os.IBinder;
import android.util.MergedConfiguration;
import android.view.IWindow;
import android.view.IWindowSession;
import android.view.InputChannel;
import android.view.InsetsSourceControl;
import android.view.InsetsState;
import android.view.SurfaceControl;
import android.view.View;
import android.view.WindowInsets;
import android.view.WindowManager.LayoutParams;
import android.view.WindowManagerGlobal;
import android.view.WindowRelayoutResult;
import android.window.ClientWindowFrames;
import java.util.function.IntPredicate;

/** What the app's windows ask of the window manager. No window gets a surface. */
final class WindowSession extends IWindowSession.Default {
  private final Windows windows;
  private final IntPredicate allowedTypes;

  WindowSession(Windows windows, IntPredicate allowedTypes) {
    this.windows = windows;
    this.allowedTypes = allowedTypes;
  }

  @Override
  public int addToDisplayAsUser(
      IWindow client,
      LayoutParams attributes,
      int visibility,
      int display,
      int user,
      int requestedInsets,
      InputChannel channel,
      InsetsState outInsets,
      InsetsSourceControl.Array outControls,
      Rect outAttachedFrame,
      float[] outScale) {
    boolean isChild =
        attributes.type >= LayoutParams.FIRST_SUB_WINDOW
            && attributes.type <= LayoutParams.LAST_SUB_WINDOW;
    WindowState parent = isChild ? windows.find(attributes.token) : null;
    if (isChild && (parent == null || parent.parent != null)) {
      return WindowManagerGlobal.ADD_BAD_SUBWINDOW_TOKEN;
    }
    if (attributes.type <= LayoutParams.LAST_APPLICATION_WINDOW
        && !windows.knowsActivity(attributes.token)) {
      return WindowManagerGlobal.ADD_BAD_APP_TOKEN;
    }
    if (!allowedTypes.test(attributes.type)) {
      return WindowManagerGlobal.ADD_PERMISSION_DENIED;
    }
    WindowState window = new WindowState(client, attributes, parent);
    window.requestedInsets = requestedInsets;
    windows.add(window);
    outInsets.set(windows.screen().insets(requestedInsets));
    outAttachedFrame.set(
        window.frames.attachedFrame != null ? window.frames.attachedFrame : new Rect(0, 0, -1, -1));
    outScale[0] = 1;
    return (windows.touchMode ? WindowManagerGlobal.ADD_FLAG_IN_TOUCH_MODE : 0)
        | (windows.isVisible(window.activity()) ? WindowManagerGlobal.ADD_FLAG_APP_VISIBLE : 0);
  }

  @Override
  public void remove(IBinder client) {
    windows.remove(windows.find(client));
  }

  @Override
  public int relayout(
      IWindow client,
      LayoutParams attributes,
      int width,
      int height,
      int visibility,
      int flags,
      int sequence,
      int lastSync,
      WindowRelayoutResult out) {
    return relayoutLegacy(
        client,
        attributes,
        width,
        height,
        visibility,
        flags,
        sequence,
        lastSync,
        out.frames,
        out.mergedConfiguration,
        out.surfaceControl,
        out.insetsState,
        out.activeControls,
        null);
  }

  @Override
  @SuppressWarnings("deprecation") // A build flag decides which of the two Android calls.
  public int relayoutLegacy(
      IWindow client,
      LayoutParams attributes,
      int width,
      int height,
      int visibility,
      int flags,
      int sequence,
      int lastSync,
      ClientWindowFrames outFrames,
      MergedConfiguration outConfiguration,
      SurfaceControl outSurface,
      InsetsState outInsets,
      InsetsSourceControl.Array outControls,
      Bundle outExtras) {
    WindowState window = update(client, attributes, width, height, visibility);
    if (window != null) {
      outFrames.setTo(window.frames);
      outConfiguration.setConfiguration(windows.screen().configuration(), Configuration.EMPTY);
      outInsets.set(windows.screen().insets(window.requestedInsets));
    }
    return 0;
  }

  @Override
  public void relayoutAsync(
      IWindow client,
      LayoutParams attributes,
      int width,
      int height,
      int visibility,
      int flags,
      int sequence,
      int lastSync) {
    update(client, attributes, width, height, visibility);
  }

  @Override
  public void updateRequestedVisibleTypes(IWindow client, int types) {
    WindowState window = windows.find(client.asBinder());
    if (window != null
        && ((window.requestedInsets ^ types) & WindowInsets.Type.systemBars()) != 0) {
      window.requestedInsets = types;
      windows.resize(window);
    }
  }

  private WindowState update(
      IWindow client, LayoutParams attributes, int width, int height, int visibility) {
    WindowState window = windows.find(client.asBinder());
    if (window == null) {
      return null;
    }
    if (attributes != null) {
      window.attributes.copyFrom(attributes);
    }
    window.viewVisible = visibility == View.VISIBLE;
    if (visibility != View.GONE) {
      window.requestedWidth = width;
      window.requestedHeight = height;
    }
    window.layOut(windows.screen());
    windows.updateFocus();
    return window;
  }
}
