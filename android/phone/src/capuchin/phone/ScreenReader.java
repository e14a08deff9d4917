package capuchin.phone;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.UiAutomation;
import android.content.ComponentName;
import android.graphics.Point;
import android.graphics.Rect;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import capuchin.agent.AccessibilityNodes;
import capuchin.agent.Nodes;
import capuchin.hidden.ShellAccess;
import capuchin.protocol.Screen;
import capuchin.protocol.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Reads the screen through accessibility. Its activity is "package/class", its windows are those of
 * that package, and the rest is left to the engine.
 */
final class ScreenReader {
  private static final int MAX_NODES = 3000;
  private static final int MAX_DEPTH = 100;

  private final DeviceAccess android;
  private AccessibilityNodeInfo editor;
  private boolean showsKeyboard;

  ScreenReader(DeviceAccess android) {
    this.android = android;
  }

  /** The field that had the focus at the last look, or null. */
  AccessibilityNodeInfo editor() {
    return editor;
  }

  boolean showsKeyboard() {
    return showsKeyboard;
  }

  Screen look() {
    editor = null;
    showsKeyboard = false;
    Point size = android.displaySize();
    Screen.Builder screen = Screen.newBuilder().setWidth(size.x).setHeight(size.y);
    ComponentName top = ShellAccess.topActivity(android.activityManager());
    if (top == null) {
      return screen.build();
    }
    for (AccessibilityWindowInfo info : windows()) {
      showsKeyboard |= info.getType() == AccessibilityWindowInfo.TYPE_INPUT_METHOD;
      AccessibilityNodeInfo root =
          info.getType() == AccessibilityWindowInfo.TYPE_APPLICATION ? info.getRoot() : null;
      if (root != null && top.getPackageName().equals(String.valueOf(root.getPackageName()))) {
        Window.Builder window = Window.newBuilder().setFocused(info.isFocused());
        read(root, root, -1, 0, window);
        screen.addWindows(window);
      }
    }
    return screen.setActivity(top.flattenToString()).build();
  }

  /** Bottom first. Setting the service's flags is the one public way to empty the stale cache. */
  private List<AccessibilityWindowInfo> windows() {
    UiAutomation automation = android.automation();
    AccessibilityServiceInfo service = automation.getServiceInfo();
    service.flags |=
        AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS
            | AccessibilityServiceInfo.FLAG_INCLUDE_NOT_IMPORTANT_VIEWS
            | AccessibilityServiceInfo.FLAG_REPORT_VIEW_IDS;
    automation.setServiceInfo(service);
    List<AccessibilityWindowInfo> windows = new ArrayList<>(automation.getWindows());
    windows.sort(Comparator.comparingInt(AccessibilityWindowInfo::getLayer));
    return windows;
  }

  private void read(
      AccessibilityNodeInfo root,
      AccessibilityNodeInfo info,
      int parent,
      int depth,
      Window.Builder window) {
    int index = window.getNodesCount();
    if (!info.isVisibleToUser() || index >= MAX_NODES || depth > MAX_DEPTH) {
      return;
    }
    Rect bounds = new Rect();
    info.getBoundsInScreen(bounds);
    window.addNodes(
        AccessibilityNodes.describe(info).setParent(parent).setBounds(Nodes.rect(bounds)));
    if (info.isEditable() && info.isFocused() && window.getFocused()) {
      editor = info;
    }
    List<AccessibilityNodeInfo> children = new ArrayList<>();
    for (int i = 0; i < info.getChildCount(); i++) {
      children.add(info.getChild(i));
    }
    // The page of an ActivityGroup has the id of the window's root, and leads back there.
    children.removeIf(child -> child == null || child.equals(root));
    children.sort(Comparator.comparingInt(AccessibilityNodeInfo::getDrawingOrder));
    for (AccessibilityNodeInfo child : children) {
      read(root, child, index, depth + 1, window);
    }
  }
}
