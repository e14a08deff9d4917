package capuchin.agent;

import android.view.View;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;

/**
 * Types as a keyboard on the screen does, so the field's filters apply. Runs on the main thread.
 */
public final class Keyboard {
  private static final int WHOLE_TEXT = 1 << 20;

  private Keyboard() {}

  /** Replaces the text of the editor that has the focus below {@code root}, if there is one. */
  public static void replaceText(View root, String text) {
    View editor = root.findFocus();
    InputConnection connection =
        editor != null && editor.onCheckIsTextEditor()
            ? editor.onCreateInputConnection(new EditorInfo())
            : null;
    if (connection == null) {
      return;
    }
    int length =
        lengthOf(connection.getTextBeforeCursor(WHOLE_TEXT, 0))
            + lengthOf(connection.getSelectedText(0))
            + lengthOf(connection.getTextAfterCursor(WHOLE_TEXT, 0));
    connection.beginBatchEdit();
    connection.finishComposingText();
    connection.setSelection(0, length);
    connection.commitText(text, 1);
    connection.endBatchEdit();
  }

  private static int lengthOf(CharSequence text) {
    return text == null ? 0 : text.length();
  }
}
