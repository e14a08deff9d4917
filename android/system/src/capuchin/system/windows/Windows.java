package capuchin.system.windows;

import android.content.res.Configuration;
import android.os.IBinder;
import android.os.RemoteException;
import android.util.MergedConfiguration;
import android.view.IWindow;
import android.view.InsetsState;
import android.view.WindowManager.LayoutParams;
import android.view.WindowRelayoutResult;
import android.window.ClientWindowFrames;
import capuchin.system.binder.ByName;
import capuchin.system.process.AppThreadProxy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The list of windows: their order, which of them show, and which has the focus. */
public final class Windows {
  private final AppThreadProxy app;
  private final List<WindowState> windows = new ArrayList<>();
  private final Map<IBinder, Boolean> activityVisible = new LinkedHashMap<>();
  private List<IBinder> visibleActivities = List.of();
  private IBinder focusedActivity;
  private WindowState focused;
  private Screen screen;
  private Runnable onScreenChanged = () -> {};
  boolean touchMode = true;

  public Windows(AppThreadProxy app, Screen screen) {
    this.app = app;
    this.screen = screen;
  }

  public Screen screen() {
    return screen;
  }

  /** As on Android, the windows of the activities that will be relaunched hear nothing of it. */
  public void setScreen(Screen next, boolean looksDifferent, Set<IBinder> relaunching) {
    screen = next;
    if (looksDifferent) {
      onScreenChanged.run();
      shown().stream()
          .filter(window -> !relaunching.contains(window.activity()))
          .forEach(this::resize);
    }
  }

  void onScreenChanged(Runnable listener) {
    onScreenChanged = listener;
  }

  /** From now on the activity may add windows. */
  public void addActivity(IBinder token) {
    activityVisible.put(token, false);
  }

  public void removeActivity(IBinder token) {
    activityVisible.remove(token);
    windows.removeIf(window -> window.activity() == token);
    updateFocus();
  }

  /** Shows these activities, bottom first, over all others. The focused one may be null. */
  public void showActivities(List<IBinder> tokens, IBinder withFocus) {
    visibleActivities = tokens;
    focusedActivity = withFocus;
    tokens.forEach(token -> tellVisible(token, true));
    updateFocus();
  }

  /**
   * Tells the activities that no longer show. A phone waits until the new one has been drawn. Told
   * sooner, a window's layout would hold back what the new one posts until after its first frame.
   */
  public void hideCovered() {
    for (IBinder token : List.copyOf(activityVisible.keySet())) {
      tellVisible(token, visibleActivities.contains(token));
    }
  }

  /** No activity takes input until the next is shown. */
  public void dropFocus() {
    focusedActivity = null;
    updateFocus();
  }

  public void processDied() {
    windows.clear();
    focused = null;
    onScreenChanged = () -> {};
  }

  /** The windows on the screen, bottom first. */
  public List<WindowState> shown() {
    List<WindowState> shown = new ArrayList<>();
    for (IBinder token : visibleActivities) {
      for (WindowState window : windows) {
        if (window.activity() == token && isBase(window)) {
          addWithChildren(window, shown);
        }
      }
      for (WindowState window : windows) {
        if (window.activity() == token && window.parent == null && !isBase(window)) {
          addWithChildren(window, shown);
        }
      }
    }
    for (WindowState window : windows) {
      if (window.activity() == null && window.parent == null) {
        addWithChildren(window, shown);
      }
    }
    return shown;
  }

  /** The windows that a finger can reach, top first. */
  public List<WindowState> touchable() {
    List<WindowState> touchable = new ArrayList<>();
    for (WindowState window : shown().reversed()) {
      if (window.isTouchable() && takesInput(window)) {
        touchable.add(window);
        if (window.isModal()) {
          break;
        }
      }
    }
    return touchable;
  }

  /** Null when no window of the app has the focus. */
  public WindowState focused() {
    return focused;
  }

  boolean knowsActivity(IBinder token) {
    return activityVisible.containsKey(token);
  }

  boolean isVisible(IBinder activity) {
    return activity == null || activityVisible.getOrDefault(activity, false);
  }

  WindowState find(IBinder client) {
    return windows.stream().filter(w -> w.client.asBinder() == client).findFirst().orElse(null);
  }

  void add(WindowState window) {
    windows.add(window);
    window.layOut(screen);
  }

  void remove(WindowState window) {
    if (windows.remove(window)) {
      windows.stream().filter(child -> child.parent == window).toList().forEach(this::remove);
      updateFocus();
    }
  }

  void updateFocus() {
    WindowState next =
        shown().reversed().stream()
            .filter(w -> w.isFocusable() && takesInput(w))
            .findFirst()
            .orElse(null);
    if (next != focused) {
      tellFocus(focused, false);
      focused = next;
      tellFocus(focused, true);
    }
  }

  public void setTouchMode(boolean inTouchMode) {
    if (touchMode != inTouchMode) {
      touchMode = inTouchMode;
      windows.forEach(window -> window.root().touchModeChanged(inTouchMode));
    }
  }

  void resize(WindowState window) {
    window.layOut(screen);
    WindowRelayoutResult layout = new WindowRelayoutResult();
    describe(window, layout);
    app.send(
        unused ->
            resized(
                window.client,
                layout,
                layout.frames,
                layout.mergedConfiguration,
                layout.insetsState,
                true));
  }

  void describe(WindowState window, WindowRelayoutResult out) {
    describe(window, out.frames, out.mergedConfiguration, out.insetsState);
  }

  void describe(
      WindowState window,
      ClientWindowFrames outFrames,
      MergedConfiguration outConfiguration,
      InsetsState outInsets) {
    outFrames.setTo(window.frames);
    outConfiguration.setConfiguration(screen.configuration(), Configuration.EMPTY);
    outInsets.set(screen.insets(window.requestedInsets));
  }

  private boolean takesInput(WindowState window) {
    return window.activity() == null || window.activity() == focusedActivity;
  }

  private void tellVisible(IBinder activity, boolean visible) {
    if (!knowsActivity(activity) || isVisible(activity) == visible) {
      return;
    }
    activityVisible.put(activity, visible);
    for (WindowState window : List.copyOf(windows)) {
      if (window.activity() == activity) {
        app.send(unused -> dispatchAppVisibility(window.client, visible));
      }
    }
  }

  private void tellFocus(WindowState window, boolean hasFocus) {
    if (window != null && windows.contains(window)) {
      window.root().windowFocusChanged(hasFocus);
    }
  }

  private void addWithChildren(WindowState window, List<WindowState> shown) {
    if (window.viewVisible) {
      shown.add(window);
      windows.stream()
          .filter(child -> child.parent == window)
          .forEach(child -> addWithChildren(child, shown));
    }
  }

  private static boolean isBase(WindowState window) {
    return window.attributes.type == LayoutParams.TYPE_BASE_APPLICATION;
  }

  @ByName
  private static native void resized(
      IWindow receiver,
      @ByName.Optional WindowRelayoutResult layout,
      @ByName.Optional ClientWindowFrames frames,
      @ByName.Optional MergedConfiguration newMergedConfiguration,
      @ByName.Optional InsetsState insetsState,
      boolean forceLayout)
      throws RemoteException;

  @ByName
  private static native void dispatchAppVisibility(IWindow receiver, boolean visible)
      throws RemoteException;
}
