package capuchin.agent;

import android.graphics.Rect;
import android.view.View;
import android.view.ViewGroup;
import capuchin.hidden.Views;
import capuchin.protocol.Node;
import capuchin.protocol.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads what a window shows. It runs on the app's main thread, and changes nothing. */
public final class TreeReader {
  private final Window.Builder out;
  private final Rect frame;
  private final VirtualNodes virtualNodes;
  private final List<Target> targets = new ArrayList<>();

  /**
   * @param frame where the window lies on the screen
   * @param onUnreadable is given the class of a view whose virtual nodes could not be read
   */
  public TreeReader(Window.Builder out, Rect frame, Consumer<String> onUnreadable) {
    this.out = out;
    this.frame = frame;
    virtualNodes = new VirtualNodes(out, targets, onUnreadable);
  }

  /** Returns what each of the nodes stands for. */
  public List<Target> read(View root) {
    read(root, -1);
    return targets;
  }

  private void read(View view, int parent) {
    Rect bounds = new Rect();
    if (view.getVisibility() != View.VISIBLE || !view.getGlobalVisibleRect(bounds)) {
      return;
    }
    bounds.offset(frame.left, frame.top);
    if (!bounds.intersect(frame)) {
      return;
    }
    int index = out.getNodesCount();
    Node.Builder node = ViewNodes.describe(view).setParent(parent).setBounds(Nodes.rect(bounds));
    out.addNodes(node);
    targets.add(new Target(view));
    virtualNodes.read(view, index, bounds);
    if (view instanceof ViewGroup) {
      for (View child : Views.childrenInDrawingOrder((ViewGroup) view)) {
        read(child, index);
      }
    }
  }
}
