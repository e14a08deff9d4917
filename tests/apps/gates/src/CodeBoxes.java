package fixture.gates;

import android.content.Context;
import android.os.SystemClock;
import android.text.Editable;
import android.text.InputType;
import android.text.TextWatcher;
import android.widget.EditText;
import android.widget.LinearLayout;

/** Four boxes, each of which moves the focus on once it has one digit. */
final class CodeBoxes extends LinearLayout {
  private static final int COUNT = 4;

  private final Runnable onFull;
  private int digits;
  private long lastKey;

  CodeBoxes(Context context, Runnable onFull) {
    super(context);
    this.onFull = onFull;
    for (int i = 0; i < COUNT; i++) {
      EditText box = new EditText(context);
      box.setInputType(InputType.TYPE_CLASS_NUMBER);
      box.addTextChangedListener(new Watcher(i));
      addView(box, new LayoutParams(0, LayoutParams.WRAP_CONTENT, 1));
    }
  }

  /** Only digits that follow each other as a typist's do count, so no box is filled by itself. */
  private final class Watcher implements TextWatcher {
    private final int index;

    Watcher(int index) {
      this.index = index;
    }

    @Override
    public void afterTextChanged(Editable text) {
      long now = SystemClock.uptimeMillis();
      digits = index == digits && (index == 0 || now - lastKey < 350) ? digits + 1 : 0;
      lastKey = now;
      if (text.length() != 1) {
        digits = 0;
      } else if (digits == COUNT) {
        onFull.run();
      } else if (index + 1 < COUNT) {
        post(getChildAt(index + 1)::requestFocus);
      }
    }

    @Override
    public void beforeTextChanged(CharSequence text, int start, int count, int after) {}

    @Override
    public void onTextChanged(CharSequence text, int start, int before, int count) {}
  }
}
