package capuchin.agent;

import static capuchin.agent.Nodes.flag;

import android.graphics.Rect;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import android.view.accessibility.AccessibilityNodeProvider;
import capuchin.hidden.Views;
import capuchin.protocol.Node;
import capuchin.protocol.Node.Flag;
import capuchin.protocol.Range;
import capuchin.protocol.Window;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads the parts of a view that are no views, as accessibility does. This is how Compose is read,
 * and since it names none of Compose's classes, it works on shrunk apps too.
 */
final class VirtualNodes {
  private static final int HOST = AccessibilityNodeProvider.HOST_VIEW_ID;

  private final Window.Builder out;
  private final List<Target> targets;
  private final Consumer<String> onUnreadable;

  VirtualNodes(Window.Builder out, List<Target> targets, Consumer<String> onUnreadable) {
    this.out = out;
    this.targets = targets;
    this.onUnreadable = onUnreadable;
  }

  void read(View host, int hostIndex, Rect hostBounds) {
    try {
      AccessibilityNodeProvider provider = host.getAccessibilityNodeProvider();
      AccessibilityNodeInfo root =
          provider == null ? null : provider.createAccessibilityNodeInfo(HOST);
      if (root != null) {
        readChildren(host, provider, root, hostIndex, hostBounds, new HashSet<>(Set.of(HOST)));
      }
    } catch (RuntimeException e) {
      // No touch or key runs this code, so its failure is our limit and not the app's crash.
      onUnreadable.accept(host.getClass().getName());
    }
  }

  private void readChildren(
      View host,
      AccessibilityNodeProvider provider,
      AccessibilityNodeInfo parent,
      int parentIndex,
      Rect clip,
      Set<Integer> seen) {
    for (int i = 0; i < parent.getChildCount(); i++) {
      int id = Views.virtualIdOfChild(parent, i);
      AccessibilityNodeInfo child = seen.add(id) ? provider.createAccessibilityNodeInfo(id) : null;
      if (child == null || !child.isVisibleToUser()) {
        continue;
      }
      Rect bounds = new Rect();
      child.getBoundsInScreen(bounds);
      int index = parentIndex;
      if (bounds.intersect(clip) && !bounds.isEmpty()) {
        index = out.getNodesCount();
        out.addNodes(describe(child).setParent(parentIndex).setBounds(Nodes.rect(bounds)));
        targets.add(new Target(host, id));
      }
      readChildren(host, provider, child, index, clip, seen);
    }
  }

  private static Node.Builder describe(AccessibilityNodeInfo info) {
    List<AccessibilityAction> actions = info.getActionList();
    boolean sideways =
        actions.contains(AccessibilityAction.ACTION_SCROLL_LEFT)
            || actions.contains(AccessibilityAction.ACTION_SCROLL_RIGHT);
    Node.Builder node = Node.newBuilder();
    AccessibilityNodeInfo.RangeInfo range = info.getRangeInfo();
    if (range != null && actions.contains(AccessibilityAction.ACTION_SET_PROGRESS)) {
      node.setRange(
          Nodes.range(Range.Kind.SLIDER, range.getMin(), range.getMax(), range.getCurrent()));
    }
    return node.setClassName(Nodes.text(info.getClassName()))
        .setId(Nodes.text(info.getViewIdResourceName()))
        .setText(Nodes.text(info.getText()))
        .setDescription(Nodes.text(info.getContentDescription()))
        .setHint(Nodes.text(info.getHintText()))
        .setInputType(info.getInputType())
        .setFlags(
            flag(Flag.ENABLED, info.isEnabled())
                | flag(Flag.CLICKABLE, info.isClickable())
                | flag(Flag.LONG_CLICKABLE, info.isLongClickable())
                | flag(Flag.EDITABLE, info.isEditable())
                | flag(Flag.CHECKABLE, info.isCheckable())
                | flag(Flag.CHECKED, info.isChecked())
                | flag(Flag.SELECTED, info.isSelected())
                | flag(Flag.FOCUSED, info.isFocused())
                | flag(Flag.PASSWORD, info.isPassword())
                | flag(
                    Flag.HANDLES_TOUCH, actions.contains(AccessibilityAction.ACTION_SET_PROGRESS))
                | flag(
                    Flag.SCROLLS_UP,
                    !sideways && actions.contains(AccessibilityAction.ACTION_SCROLL_BACKWARD))
                | flag(
                    Flag.SCROLLS_DOWN,
                    !sideways && actions.contains(AccessibilityAction.ACTION_SCROLL_FORWARD))
                | flag(Flag.SCROLLS_LEFT, actions.contains(AccessibilityAction.ACTION_SCROLL_LEFT))
                | flag(
                    Flag.SCROLLS_RIGHT, actions.contains(AccessibilityAction.ACTION_SCROLL_RIGHT)));
  }
}
