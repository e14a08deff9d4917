package capuchin.runtime.answers;

import capuchin.jvm.parsers.Hints;
import capuchin.jvm.parsers.Parsers;
import org.w3c.dom.Document;
import org.w3c.dom.Node;

/** Notes the elements that the app looks for in an invented document. */
public final class XmlTrees {
  private XmlTrees() {}

  /** Comes before each call of {@code getElementsByTagName}. */
  public static void asks(Node node, String name) {
    if (!Hints.areWanted() || node == null) {
      return;
    }
    // The probe is the document's first leaf.
    Node leaf = node instanceof Document ? node : node.getOwnerDocument();
    while (leaf.getFirstChild() != null) {
      leaf = leaf.getFirstChild();
    }
    if (leaf.getNodeName().startsWith(Parsers.MARK)) {
      Parsers.compares(leaf.getNodeName(), name);
    }
  }
}
