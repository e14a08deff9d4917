package capuchin.agent;

import android.graphics.Rect;
import capuchin.protocol.Node;
import capuchin.protocol.Range;

/** Small parts of a node's description. */
public final class Nodes {
  private static final int MAX_TEXT = 200;

  private Nodes() {}

  public static capuchin.protocol.Rect rect(Rect rect) {
    return capuchin.protocol.Rect.newBuilder()
        .setLeft(rect.left)
        .setTop(rect.top)
        .setRight(rect.right)
        .setBottom(rect.bottom)
        .build();
  }

  static Range.Builder range(Range.Kind kind, double least, double most, double value) {
    return Range.newBuilder().setKind(kind).setLeast(least).setMost(most).setValue(value);
  }

  static String text(CharSequence text) {
    if (text == null) {
      return "";
    }
    if (text.length() <= MAX_TEXT) {
      return text.toString();
    }
    int end = Character.isHighSurrogate(text.charAt(MAX_TEXT - 1)) ? MAX_TEXT - 1 : MAX_TEXT;
    return text.toString().substring(0, end);
  }

  static int flag(Node.Flag flag, boolean set) {
    return set ? flag.getNumber() : 0;
  }
}
