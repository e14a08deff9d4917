package capuchin.agent;

import android.os.Bundle;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;
import android.widget.AdapterView;
import android.widget.NumberPicker;
import android.widget.TextView;
import capuchin.hidden.Views;

/**
 * What a node stands for: a view, or a virtual part of one. Its methods are the approximate
 * actions, which call the handlers whether or not a finger could. They run on the main thread.
 */
public final class Target {
  private static final int WHOLE_VIEW = AccessibilityNodeProvider.HOST_VIEW_ID;

  private final View view;
  private final int virtualId;

  Target(View view, int virtualId) {
    this.view = view;
    this.virtualId = virtualId;
  }

  Target(View view) {
    this(view, WHOLE_VIEW);
  }

  public View view() {
    return view;
  }

  public boolean isVirtual() {
    return virtualId != WHOLE_VIEW;
  }

  public void click() {
    if (isVirtual()) {
      perform(AccessibilityNodeInfo.ACTION_CLICK, null);
    } else if (!view.isClickable() && view.getParent() instanceof AdapterView) {
      AdapterView<?> list = (AdapterView<?>) view.getParent();
      int position = list.getPositionForView(view);
      list.performItemClick(view, position, list.getItemIdAtPosition(position));
    } else {
      view.performClick();
    }
  }

  public void longClick() {
    if (isVirtual()) {
      perform(AccessibilityNodeInfo.ACTION_LONG_CLICK, null);
    } else if (view.isLongClickable() || !Views.longClickRow(view)) {
      view.performLongClick();
    }
  }

  public void setText(String text) {
    if (isVirtual()) {
      Bundle arguments = new Bundle();
      arguments.putCharSequence(AccessibilityNodeInfo.ACTION_ARGUMENT_SET_TEXT_CHARSEQUENCE, text);
      perform(AccessibilityNodeInfo.ACTION_FOCUS, null);
      perform(AccessibilityNodeInfo.ACTION_SET_TEXT, arguments);
    } else if (view instanceof TextView) {
      view.requestFocus();
      ((TextView) view).setText(text);
    }
  }

  public void setValue(int value) {
    if (view instanceof NumberPicker) {
      Views.pick((NumberPicker) view, value);
    } else if (view instanceof AdapterView) {
      ((AdapterView<?>) view).setSelection(value);
    }
  }

  private void perform(int action, Bundle arguments) {
    view.getAccessibilityNodeProvider().performAction(virtualId, action, arguments);
  }
}
