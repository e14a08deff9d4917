package capuchin.agent;

import capuchin.protocol.Node;
import capuchin.protocol.Window;
import java.util.ArrayList;
import java.util.List;

/** The nodes of a window as they are read, within the size that the engine accepts. */
final class Tree {
  private static final int MAX_NODES = 10_000;
  private static final int MAX_DEPTH = 256;

  private final Window.Builder out;
  private final List<Target> targets = new ArrayList<>();
  private boolean isCut;

  Tree(Window.Builder out) {
    this.out = out;
  }

  /** The root has depth 1. */
  boolean hasRoomAt(int depth) {
    boolean hasRoom = out.getNodesCount() < MAX_NODES && depth <= MAX_DEPTH;
    isCut |= !hasRoom;
    return hasRoom;
  }

  /** Returns its index. */
  int add(Node.Builder node, Target target) {
    out.addNodes(node);
    targets.add(target);
    return out.getNodesCount() - 1;
  }

  boolean isCut() {
    return isCut;
  }

  List<Target> targets() {
    return targets;
  }
}
