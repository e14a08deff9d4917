package capuchin.agent;

import android.view.View;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;
import java.util.ArrayList;
import java.util.List;

/**
 * Types as a keyboard on the screen does, so the field's filters apply. Runs on the main thread.
 */
public final class Keyboard {
  /** Between two keys of a quick typist. */
  public static final int PAUSE_MILLIS = 150;

  private static final int WHOLE_TEXT = 1 << 20;

  /** Each key costs a frame, and codes and phone numbers are no longer than this. */
  private static final int MAX_SINGLE_KEYS = 12;

  private Keyboard() {}

  /**
   * The parts in which a text is entered: its first characters one by one, and the rest as if it
   * were pasted. The empty text is one part. Any thread may call it.
   */
  public static List<String> keysOf(String text) {
    List<String> keys = new ArrayList<>();
    int start = 0;
    while (start < text.length() && keys.size() < MAX_SINGLE_KEYS) {
      int end = text.offsetByCodePoints(start, 1);
      keys.add(text.substring(start, end));
      start = end;
    }
    if (start < text.length() || keys.isEmpty()) {
      keys.add(text.substring(start));
    }
    return keys;
  }

  /** Replaces the text of the editor that has the focus below {@code root}, if there is one. */
  public static void replaceText(View root, String text) {
    InputConnection connection = connect(root, new EditorInfo());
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

  public static void insertText(View root, String text) {
    InputConnection connection = connect(root, new EditorInfo());
    if (connection != null) {
      connection.commitText(text, 1);
    }
  }

  /** Presses the key in the keyboard's corner. In a field of several lines that is Enter. */
  public static void pressActionKey(View root) {
    EditorInfo info = new EditorInfo();
    InputConnection connection = connect(root, info);
    if (connection == null) {
      return;
    }
    int action = info.imeOptions & EditorInfo.IME_MASK_ACTION;
    if ((info.imeOptions & EditorInfo.IME_FLAG_NO_ENTER_ACTION) != 0
        || action == EditorInfo.IME_ACTION_NONE) {
      connection.commitText("\n", 1);
    } else {
      connection.performEditorAction(info.actionLabel != null ? info.actionId : action);
    }
  }

  private static InputConnection connect(View root, EditorInfo info) {
    View editor = root.findFocus();
    return editor != null && editor.onCheckIsTextEditor()
        ? editor.onCreateInputConnection(info)
        : null;
  }

  private static int lengthOf(CharSequence text) {
    return text == null ? 0 : text.length();
  }
}
