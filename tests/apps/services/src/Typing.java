package fixture.services;

import android.app.Activity;
import android.view.ViewGroup;
import android.view.WindowInsets;
import android.view.inputmethod.InputMethodManager;
import android.widget.EditText;
import fixture.Checks;
import fixture.Expect;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;

/** The window's focus and insets, and the keyboard. */
final class Typing {
  private final Activity activity;
  private final BlockingQueue<Boolean> focus = new LinkedBlockingQueue<>();

  Typing(Activity activity) {
    this.activity = activity;
    activity
        .getWindow()
        .getDecorView()
        .getViewTreeObserver()
        .addOnWindowFocusChangeListener(focus::add);
  }

  void keyboard() throws Exception {
    Expect.that(Checks.next(focus, "the window hears of its focus"), "the window gains the focus");
    FutureTask<Void> checks = new FutureTask<>(this::onMainThread, null);
    activity.runOnUiThread(checks);
    checks.get();
  }

  private void onMainThread() {
    WindowInsets insets = activity.getWindow().getDecorView().getRootWindowInsets();
    Expect.that(
        insets.getInsets(WindowInsets.Type.statusBars()).top > 0, "the status bar takes room");
    Expect.that(
        insets.getInsets(WindowInsets.Type.navigationBars()).bottom > 0,
        "the navigation bar takes room");
    InputMethodManager keyboard = activity.getSystemService(InputMethodManager.class);
    Expect.that(keyboard.getEnabledInputMethodList().size() == 1, "a keyboard is enabled");
    Expect.that(!keyboard.isAcceptingText(), "no text is taken without an editor");
    EditText field = new EditText(activity);
    activity.addContentView(field, new ViewGroup.LayoutParams(200, 100));
    Expect.that(!keyboard.showSoftInput(field, 0), "only the focused view gets the keyboard");
    field.requestFocus();
    Expect.that(
        keyboard.isActive(field) && keyboard.isAcceptingText(), "a focused editor is served");
    Expect.that(keyboard.showSoftInput(field, 0), "the keyboard shows");
    Expect.that(keyboard.hideSoftInputFromWindow(field.getWindowToken(), 0), "the keyboard hides");
    Expect.that(!keyboard.hideSoftInputFromWindow(field.getWindowToken(), 0), "it hides only once");
  }
}
