package capuchin.agent;

import android.graphics.Rect;
import android.view.View;
import android.view.ViewGroup;
import capuchin.hidden.Views;
import capuchin.protocol.Node;
import capuchin.protocol.Window;
import java.util.List;
import java.util.function.Consumer;

/** Reads what a window shows. It runs on the app's main thread, and changes nothing. */
public final class TreeReader {
  private final Tree tree;
  private final Rect frame;
  private final VirtualNodes virtualNodes;
  private final Consumer<String> onUnreadable;

  /**
   * @param frame where the window lies on the screen
   * @param onUnreadable is told of each view whose inner parts could not all be read
   */
  public TreeReader(Window.Builder out, Rect frame, Consumer<String> onUnreadable) {
    tree = new Tree(out);
    this.onUnreadable = onUnreadable;
    this.frame = frame;
    virtualNodes = new VirtualNodes(tree, onUnreadable);
  }

  /** Returns what each of the nodes stands for. */
  public List<Target> read(View root) {
    read(root, -1, 1);
    if (tree.isCut()) {
      onUnreadable.accept("a window with too many views");
    }
    return tree.targets();
  }

  private void read(View view, int parent, int depth) {
    Rect bounds = new Rect();
    if (view.getVisibility() != View.VISIBLE || !view.getGlobalVisibleRect(bounds)) {
      return;
    }
    bounds.offset(frame.left, frame.top);
    if (!bounds.intersect(frame) || !tree.hasRoomAt(depth)) {
      return;
    }
    Node.Builder node = ViewNodes.describe(view).setParent(parent).setBounds(Nodes.rect(bounds));
    int index = tree.add(node, new Target(view));
    virtualNodes.read(view, index, depth, bounds);
    if (view instanceof ViewGroup) {
      for (View child : Views.childrenInDrawingOrder((ViewGroup) view)) {
        read(child, index, depth + 1);
      }
    }
  }
}
