package capuchin.agent;

import android.graphics.Rect;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;
import capuchin.hidden.Views;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads the parts of a view that are no views, as accessibility does. This is how Compose is read,
 * and since it names none of Compose's classes, it works on shrunk apps too.
 */
final class VirtualNodes {
  private static final int HOST = AccessibilityNodeProvider.HOST_VIEW_ID;

  private final Tree tree;
  private final Consumer<String> onUnreadable;

  VirtualNodes(Tree tree, Consumer<String> onUnreadable) {
    this.tree = tree;
    this.onUnreadable = onUnreadable;
  }

  void read(View host, int hostIndex, int hostDepth, Rect hostBounds) {
    try {
      AccessibilityNodeProvider provider = host.getAccessibilityNodeProvider();
      AccessibilityNodeInfo root =
          provider == null ? null : provider.createAccessibilityNodeInfo(HOST);
      if (root != null) {
        readChildren(
            host,
            provider,
            root,
            hostIndex,
            hostDepth + 1,
            hostBounds,
            new HashSet<>(Collections.singleton(HOST)));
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
      int depth,
      Rect clip,
      Set<Integer> seen) {
    for (int i = 0; i < parent.getChildCount() && tree.hasRoomAt(depth); i++) {
      int id = Views.virtualIdOfChild(parent, i);
      AccessibilityNodeInfo child = seen.add(id) ? provider.createAccessibilityNodeInfo(id) : null;
      if (child == null || !child.isVisibleToUser()) {
        continue;
      }
      Rect bounds = new Rect();
      child.getBoundsInScreen(bounds);
      int index = parentIndex;
      if (bounds.intersect(clip) && !bounds.isEmpty()) {
        index =
            tree.add(
                AccessibilityNodes.describe(child)
                    .setParent(parentIndex)
                    .setBounds(Nodes.rect(bounds)),
                new Target(host, id));
      }
      readChildren(host, provider, child, index, depth + 1, clip, seen);
    }
  }
}
