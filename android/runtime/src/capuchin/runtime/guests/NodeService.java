package capuchin.runtime.guests;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.accessibilityservice.IAccessibilityServiceConnection;
import android.graphics.Rect;
import android.os.Bundle;
import android.os.RemoteException;
import android.view.Display;
import android.view.View;
import android.view.accessibility.AccessibilityNodeIdManager;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;
import android.view.accessibility.AccessibilityWindowInfo;
import android.view.accessibility.IAccessibilityInteractionConnectionCallback;
import capuchin.hidden.Reflect;
import capuchin.system.windows.WindowState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The accessibility manager's side of a service's connection. The views describe themselves. Other
 * apps have no views here: each shows as one node, which for a permission is its button.
 */
final class NodeService extends IAccessibilityServiceConnection.Default {
  static final int CONNECTION_ID = 1;

  private static final int OTHER_APP = 1 << 16;
  private static final int FETCH_FLAGS =
      AccessibilityNodeInfo.FLAG_SERVICE_REQUESTS_INCLUDE_NOT_IMPORTANT_VIEWS
          | AccessibilityNodeInfo.FLAG_SERVICE_REQUESTS_REPORT_VIEW_IDS;

  private final Host host;
  private final ShellActivityManager activities;
  private AccessibilityServiceInfo service = new AccessibilityServiceInfo();

  /** By their ids, as they were last listed. */
  private List<WindowState> windows = List.of();

  NodeService(Host host, ShellActivityManager activities) {
    this.host = host;
    this.activities = activities;
  }

  static Rect allowButton(Host host) {
    Rect bounds = host.system().windows.screen().bounds();
    bounds.inset(bounds.width() / 8, bounds.height() * 9 / 20);
    return bounds;
  }

  @Override
  public AccessibilityServiceInfo getServiceInfo() {
    return service;
  }

  @Override
  public void setServiceInfo(AccessibilityServiceInfo given) {
    service = given;
  }

  /** As on a phone, those under a modal window are left out. */
  @Override
  public AccessibilityWindowInfo.WindowListSparseArray getWindows() {
    windows = host.system().windows.touchable().reversed();
    List<AccessibilityWindowInfo> infos = new ArrayList<>();
    if (!activities.front().getPackageName().equals(host.system().app.packageName())) {
      infos.add(describe(OTHER_APP, true));
    }
    for (int id = 0; id < windows.size(); id++) {
      infos.add(describe(id, windows.get(id) == host.system().windows.focused()));
    }
    var all = new AccessibilityWindowInfo.WindowListSparseArray();
    all.put(Display.DEFAULT_DISPLAY, infos);
    return all;
  }

  @Override
  public String[] findAccessibilityNodeInfoByAccessibilityId(
      int window,
      long node,
      int interaction,
      IAccessibilityInteractionConnectionCallback callback,
      int flags,
      long thread,
      Bundle arguments)
      throws RemoteException {
    AccessibilityNodeInfo info =
        window == OTHER_APP ? otherApp() : withView(window, node, view -> describe(view, node));
    if (info != null) {
      Reflect.set(info, "mWindowId", window);
    }
    callback.setFindAccessibilityNodeInfoResult(info, interaction);
    return new String[] {
      window == OTHER_APP ? activities.front().getPackageName() : host.system().app.packageName()
    };
  }

  @Override
  public boolean performAccessibilityAction(
      int window,
      long node,
      int action,
      Bundle arguments,
      int interaction,
      IAccessibilityInteractionConnectionCallback callback,
      long thread)
      throws RemoteException {
    Boolean done =
        withView(
            window,
            node,
            view -> {
              AccessibilityNodeProvider provider = view.getAccessibilityNodeProvider();
              return provider == null
                  ? view.performAccessibilityAction(action, arguments)
                  : provider.performAction(
                      AccessibilityNodeInfo.getVirtualDescendantId(node), action, arguments);
            });
    callback.setPerformAccessibilityActionResult(Boolean.TRUE.equals(done), interaction);
    return true;
  }

  private static AccessibilityWindowInfo describe(int id, boolean focused) {
    AccessibilityWindowInfo info = new AccessibilityWindowInfo();
    info.setId(id);
    info.setConnectionId(CONNECTION_ID);
    info.setLayer(id);
    info.setType(AccessibilityWindowInfo.TYPE_APPLICATION);
    info.setDisplayId(Display.DEFAULT_DISPLAY);
    info.setFocused(focused);
    return info;
  }

  private static AccessibilityNodeInfo describe(View view, long node) {
    AccessibilityNodeProvider provider = view.getAccessibilityNodeProvider();
    return provider == null
        ? view.createAccessibilityNodeInfo()
        : provider.createAccessibilityNodeInfo(AccessibilityNodeInfo.getVirtualDescendantId(node));
  }

  private AccessibilityNodeInfo otherApp() {
    String name = activities.front().getPackageName();
    boolean asks = name.equals(ShellActivityManager.PERMISSION_APP);
    AccessibilityNodeInfo info = new AccessibilityNodeInfo();
    info.setPackageName(name);
    info.setVisibleToUser(true);
    info.setEnabled(true);
    info.setClassName(asks ? "android.widget.Button" : "android.widget.FrameLayout");
    info.setBoundsInScreen(asks ? allowButton(host) : host.system().windows.screen().bounds());
    if (asks) {
      info.setViewIdResourceName(name + ":id/permission_allow_button");
      info.setText("Allow");
      info.setClickable(true);
    }
    return info;
  }

  /** Null if the view, or the app, is gone. */
  private <T> T withView(int window, long node, Function<View, T> work) {
    List<T> result = new ArrayList<>();
    host.onMainThread(
        () -> {
          View root = windows.get(window).root().getView();
          if (root == null || !root.isAttachedToWindow()) {
            return;
          }
          Object attachment = Reflect.get(root, "mAttachInfo");
          Reflect.set(attachment, "mAccessibilityFetchFlags", FETCH_FLAGS);
          int id = AccessibilityNodeInfo.getAccessibilityViewId(node);
          View view =
              id == AccessibilityNodeInfo.ROOT_ITEM_ID
                  ? root
                  : AccessibilityNodeIdManager.getInstance().findView(id);
          if (view != null) {
            result.add(work.apply(view));
          }
          Reflect.set(attachment, "mAccessibilityFetchFlags", 0);
        });
    return result.isEmpty() ? null : result.getFirst();
  }
}
