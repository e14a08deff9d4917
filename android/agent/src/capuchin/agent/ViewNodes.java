package capuchin.agent;

import static capuchin.agent.Nodes.flag;

import android.content.res.Resources;
import android.text.method.PasswordTransformationMethod;
import android.view.View;
import android.view.ViewGroup;
import android.widget.AbsSeekBar;
import android.widget.AdapterView;
import android.widget.Checkable;
import android.widget.NumberPicker;
import android.widget.Spinner;
import android.widget.TextView;
import capuchin.hidden.ClassOrigin;
import capuchin.hidden.Views;
import capuchin.protocol.Node;
import capuchin.protocol.Node.Flag;
import capuchin.protocol.Range;

/** Describes one View. */
final class ViewNodes {
  private ViewNodes() {}

  static Node.Builder describe(View view) {
    Node.Builder node =
        Node.newBuilder()
            .setClassName(view.getClass().getName())
            .setId(idOf(view))
            .setDescription(Nodes.text(view.getContentDescription()));
    int flags =
        flag(Flag.ENABLED, view.isEnabled())
            | flag(Flag.CLICKABLE, view.isClickable() && !isList(view))
            | flag(Flag.LONG_CLICKABLE, view.isLongClickable() && !isList(view))
            | flag(Flag.SELECTED, view.isSelected())
            | flag(Flag.FOCUSED, view.isFocused())
            | flag(Flag.HANDLES_TOUCH, handlesTouch(view))
            | rowFlags(view)
            | scrollFlags(view);
    if (view instanceof Checkable) {
      flags |= Flag.CHECKABLE_VALUE | flag(Flag.CHECKED, ((Checkable) view).isChecked());
    }
    if (view instanceof TextView) {
      TextView text = (TextView) view;
      node.setText(Nodes.text(text.getText()))
          .setHint(Nodes.text(text.getHint()))
          .setInputType(text.getInputType());
      flags |=
          flag(Flag.EDITABLE, text.onCheckIsTextEditor() && text.isFocusableInTouchMode())
              | flag(
                  Flag.PASSWORD,
                  text.getTransformationMethod() instanceof PasswordTransformationMethod);
    }
    describeRange(view, node);
    return node.setFlags(flags);
  }

  private static void describeRange(View view, Node.Builder node) {
    if (view instanceof AbsSeekBar) {
      AbsSeekBar bar = (AbsSeekBar) view;
      node.setRange(Nodes.range(Range.Kind.SLIDER, bar.getMin(), bar.getMax(), bar.getProgress()));
    } else if (view instanceof NumberPicker) {
      NumberPicker picker = (NumberPicker) view;
      node.setRange(
          Nodes.range(
              Range.Kind.PICKER, picker.getMinValue(), picker.getMaxValue(), picker.getValue()));
    } else if (isList(view)) {
      AdapterView<?> list = (AdapterView<?>) view;
      node.setRange(
          Nodes.range(Range.Kind.LIST, 0, list.getCount() - 1, list.getFirstVisiblePosition())
              .setShown(list.getChildCount()));
    }
  }

  /** A list's own clicks are those of its rows. */
  private static boolean isList(View view) {
    return view instanceof AdapterView && !(view instanceof Spinner);
  }

  private static int rowFlags(View row) {
    View list = row.getParent() instanceof View ? (View) row.getParent() : null;
    if (!isList(list) || !Views.isRowEnabled(row)) {
      return 0;
    }
    return Flag.CLICKABLE_VALUE | flag(Flag.LONG_CLICKABLE, list.isLongClickable());
  }

  private static int scrollFlags(View view) {
    if (!(view instanceof ViewGroup) && !view.isScrollContainer()) {
      return 0;
    }
    return flag(Flag.SCROLLS_UP, view.canScrollVertically(-1))
        | flag(Flag.SCROLLS_DOWN, view.canScrollVertically(1))
        | flag(Flag.SCROLLS_LEFT, view.canScrollHorizontally(-1))
        | flag(Flag.SCROLLS_RIGHT, view.canScrollHorizontally(1));
  }

  private static boolean handlesTouch(View view) {
    if (view instanceof AbsSeekBar || view instanceof NumberPicker) {
      return true;
    }
    View.OnTouchListener listener = Views.touchListener(view);
    return listener != null && ClassOrigin.isApp(listener.getClass())
        || ClassOrigin.isApp(view.getClass())
            && !(view instanceof ViewGroup)
            && !(view instanceof TextView)
            && !view.isClickable()
            && Views.overridesTouch(view.getClass());
  }

  private static String idOf(View view) {
    int id = view.getId();
    // Ids that were made at run time have no package, and no name.
    if (id == View.NO_ID || id >>> 24 == 0) {
      return "";
    }
    try {
      return view.getResources().getResourceEntryName(id);
    } catch (Resources.NotFoundException e) {
      return "";
    }
  }
}
