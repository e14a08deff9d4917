package capuchin.agent;

import static capuchin.agent.Nodes.flag;

import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import capuchin.protocol.Node;
import capuchin.protocol.Node.Flag;
import capuchin.protocol.Range;
import java.util.List;

/** Describes one node as accessibility sees it. */
@SuppressWarnings("deprecation") // The methods that replace some of these are not on older phones.
public final class AccessibilityNodes {
  private AccessibilityNodes() {}

  public static Node.Builder describe(AccessibilityNodeInfo info) {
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
        .setText(info.isShowingHintText() ? "" : Nodes.text(info.getText()))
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
