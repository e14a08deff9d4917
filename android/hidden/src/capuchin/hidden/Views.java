package capuchin.hidden;

import android.view.MotionEvent;
import android.view.View;
import android.view.ViewGroup;
import android.view.accessibility.AccessibilityNodeInfo;
import android.widget.AbsListView;
import android.widget.ListView;
import android.widget.NumberPicker;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;

/** What the agent must know of a view and the public API does not tell. */
public final class Views {
  private static final ClassCache<Boolean> OVERRIDES_TOUCH =
      new ClassCache<>(Views::hasOwnTouchMethod);

  private Views() {}

  /** Whether the app wrote the {@code onTouchEvent} of this class of view. */
  public static boolean overridesTouch(Class<? extends View> type) {
    return OVERRIDES_TOUCH.get(type);
  }

  private static boolean hasOwnTouchMethod(Class<?> type) {
    try {
      return ClassOrigin.isApp(
          Members.declarer(
              type, "onTouchEvent", MethodType.methodType(boolean.class, MotionEvent.class)));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type + " has no onTouchEvent", e);
    }
  }

  /** Whether the list's adapter allowed clicks on this row when it was laid out. */
  public static boolean isRowEnabled(View row) {
    return !(row.getLayoutParams() instanceof AbsListView.LayoutParams)
        || !(row.getParent() instanceof ListView)
        || Reflect.<Boolean>get(row.getLayoutParams(), "isEnabled");
  }

  /** Runs a list's handlers for a long press on this row. Returns false if it is no list's row. */
  public static boolean longClickRow(View row) {
    if (!(row.getParent() instanceof AbsListView)) {
      return false;
    }
    AbsListView list = (AbsListView) row.getParent();
    int position = list.getPositionForView(row);
    Reflect.call(list, "performLongPress", row, position, list.getItemIdAtPosition(position));
    return true;
  }

  /** Unlike {@code setValue}, it tells the picker's listener. */
  public static void pick(NumberPicker picker, int value) {
    Reflect.call(picker, "setValueInternal", value, true);
  }

  /** Lowest first: by elevation, and among equals by index. */
  public static List<View> childrenInDrawingOrder(ViewGroup group) {
    List<View> children = new ArrayList<>(group.getChildCount());
    for (int i = 0; i < group.getChildCount(); i++) {
      children.add(group.getChildAt(i));
    }
    children.sort((one, other) -> Float.compare(one.getZ(), other.getZ()));
    return children;
  }

  /** The listener that {@code setOnTouchListener} was given, or null. */
  public static View.OnTouchListener touchListener(View view) {
    Object listeners = Reflect.get(view, "mListenerInfo");
    return listeners == null ? null : Reflect.get(listeners, "mOnTouchListener");
  }

  /** The virtual id of a node's child; {@code HOST_VIEW_ID} when the child is a real view. */
  public static int virtualIdOfChild(AccessibilityNodeInfo node, int index) {
    return AccessibilityNodeInfo.getVirtualDescendantId(node.getChildId(index));
  }
}
