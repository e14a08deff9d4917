package capuchin.system.windows;

import android.app.WindowConfiguration;
import android.graphics.Rect;
import android.os.IBinder;
import android.view.IWindow;
import android.view.InsetsState;
import android.view.ViewRootImpl;
import android.view.WindowInsets;
import android.view.WindowLayout;
import android.view.WindowManager.LayoutParams;
import android.window.ClientWindowFrames;
import capuchin.hidden.Reflect;
import java.lang.ref.WeakReference;

/** One window, as the window manager knows it. */
public final class WindowState {
  final IWindow client;
  final WindowState parent;
  final LayoutParams attributes = new LayoutParams();
  final ClientWindowFrames frames = new ClientWindowFrames();
  boolean viewVisible;
  int requestedWidth = WindowLayout.UNSPECIFIED_LENGTH;
  int requestedHeight = WindowLayout.UNSPECIFIED_LENGTH;
  int requestedInsets = WindowInsets.Type.defaultVisible();

  WindowState(IWindow client, LayoutParams attributes, WindowState parent) {
    this.client = client;
    this.parent = parent;
    this.attributes.copyFrom(attributes);
  }

  public ViewRootImpl root() {
    return Reflect.<WeakReference<ViewRootImpl>>get(client, "mViewAncestor").get();
  }

  public LayoutParams attributes() {
    return attributes;
  }

  /** Where it lies on the screen. */
  public Rect frame() {
    return frames.frame;
  }

  /** The token of the activity that it belongs to; null for a window of the system's types. */
  IBinder activity() {
    if (parent != null) {
      return parent.activity();
    }
    return attributes.type <= LayoutParams.LAST_APPLICATION_WINDOW ? attributes.token : null;
  }

  boolean has(int flag) {
    return (attributes.flags & flag) != 0;
  }

  boolean isFocusable() {
    return !has(LayoutParams.FLAG_NOT_FOCUSABLE);
  }

  boolean isTouchable() {
    return !has(LayoutParams.FLAG_NOT_TOUCHABLE);
  }

  /** Whether it also takes the touches outside its frame. */
  boolean isModal() {
    return isTouchable() && isFocusable() && !has(LayoutParams.FLAG_NOT_TOUCH_MODAL);
  }

  void layOut(Screen screen) {
    InsetsState insets = screen.insets(requestedInsets);
    Rect cutoutSafe = new Rect();
    insets.getDisplayCutoutSafe(cutoutSafe);
    boolean attached =
        parent != null && attributes.type != LayoutParams.TYPE_APPLICATION_ATTACHED_DIALOG;
    frames.attachedFrame = attached ? new Rect(parent.frame()) : null;
    new WindowLayout()
        .computeFrames(
            attributes.forRotation(screen.rotation()),
            insets,
            cutoutSafe,
            screen.bounds(),
            WindowConfiguration.WINDOWING_MODE_FULLSCREEN,
            requestedWidth,
            requestedHeight,
            requestedInsets,
            1,
            frames);
  }
}
