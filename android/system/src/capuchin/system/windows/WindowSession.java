package capuchin.system.windows;

import android.graphics.Rect;
import android.os.IBinder;
import android.util.MergedConfiguration;
import android.view.IWindow;
import android.view.IWindowSession;
import android.view.InsetsState;
import android.view.View;
import android.view.WindowInsets;
import android.view.WindowManager.LayoutParams;
import android.view.WindowManagerGlobal;
import android.view.WindowRelayoutResult;
import android.window.ClientWindowFrames;
import capuchin.system.binder.ByName;
import java.util.function.IntPredicate;

/**
 * The window session: what the app's windows ask of the window manager. No window gets a surface.
 */
final class WindowSession extends IWindowSession.Default {
  private final Windows windows;
  private final IntPredicate allowedTypes;

  WindowSession(Windows windows, IntPredicate allowedTypes) {
    this.windows = windows;
    this.allowedTypes = allowedTypes;
  }

  /** Android 17 takes the answers in one result, and those before it apart. */
  @ByName("addToDisplayAsUser")
  public int add(
      IWindow window,
      LayoutParams attrs,
      int requestedVisibleTypes,
      @ByName.Optional InsetsState insetsState,
      @ByName.Optional Rect attachedFrame,
      @ByName.Optional float[] sizeCompatScale,
      @ByName.Optional WindowRelayoutResult result) {
    boolean isChild =
        attrs.type >= LayoutParams.FIRST_SUB_WINDOW && attrs.type <= LayoutParams.LAST_SUB_WINDOW;
    WindowState parent = isChild ? windows.find(attrs.token) : null;
    if (isChild && (parent == null || parent.parent != null)) {
      return WindowManagerGlobal.ADD_BAD_SUBWINDOW_TOKEN;
    }
    if (attrs.type <= LayoutParams.LAST_APPLICATION_WINDOW && !windows.knowsActivity(attrs.token)) {
      return WindowManagerGlobal.ADD_BAD_APP_TOKEN;
    }
    if (!allowedTypes.test(attrs.type)) {
      return WindowManagerGlobal.ADD_PERMISSION_DENIED;
    }
    WindowState added = new WindowState(window, attrs, parent);
    added.requestedInsets = requestedVisibleTypes;
    windows.add(added);
    if (result != null) {
      windows.describe(added, result);
    } else {
      insetsState.set(windows.screen().insets(requestedVisibleTypes));
      attachedFrame.set(
          added.frames.attachedFrame != null ? added.frames.attachedFrame : new Rect(0, 0, -1, -1));
      sizeCompatScale[0] = 1;
    }
    return (windows.touchMode ? WindowManagerGlobal.ADD_FLAG_IN_TOUCH_MODE : 0)
        | (windows.isVisible(added.activity()) ? WindowManagerGlobal.ADD_FLAG_APP_VISIBLE : 0);
  }

  @Override
  public void remove(IBinder client) {
    windows.remove(windows.find(client));
  }

  @ByName
  public int relayout(
      IWindow window,
      LayoutParams attrs,
      int requestedWidth,
      int requestedHeight,
      int viewVisibility,
      WindowRelayoutResult outRelayoutResult) {
    WindowState state = update(window, attrs, requestedWidth, requestedHeight, viewVisibility);
    if (state != null) {
      windows.describe(state, outRelayoutResult);
    }
    return 0;
  }

  @ByName(since = 37)
  public int relayout2(
      IWindow window,
      LayoutParams attrs,
      int requestedWidth,
      int requestedHeight,
      int viewVisibility,
      WindowRelayoutResult outRelayoutResult) {
    return relayout(
        window, attrs, requestedWidth, requestedHeight, viewVisibility, outRelayoutResult);
  }

  @ByName
  public void relayoutAsync(
      IWindow window,
      LayoutParams attrs,
      int requestedWidth,
      int requestedHeight,
      int viewVisibility) {
    update(window, attrs, requestedWidth, requestedHeight, viewVisibility);
  }

  @ByName(since = 37)
  public void relayoutAsync2(
      IWindow window,
      LayoutParams attrs,
      int requestedWidth,
      int requestedHeight,
      int viewVisibility) {
    update(window, attrs, requestedWidth, requestedHeight, viewVisibility);
  }

  @ByName(until = 35)
  public int relayoutLegacy(
      IWindow window,
      LayoutParams attrs,
      int requestedWidth,
      int requestedHeight,
      int viewVisibility,
      ClientWindowFrames outFrames,
      MergedConfiguration outMergedConfiguration,
      InsetsState insetsState) {
    WindowState state = update(window, attrs, requestedWidth, requestedHeight, viewVisibility);
    if (state != null) {
      windows.describe(state, outFrames, outMergedConfiguration, insetsState);
    }
    return 0;
  }

  @ByName
  public void updateRequestedVisibleTypes(IWindow window, int requestedVisibleTypes) {
    WindowState state = windows.find(window.asBinder());
    if (state != null
        && ((state.requestedInsets ^ requestedVisibleTypes) & WindowInsets.Type.systemBars())
            != 0) {
      state.requestedInsets = requestedVisibleTypes;
      windows.resize(state);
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
