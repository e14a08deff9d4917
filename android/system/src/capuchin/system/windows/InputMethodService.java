package capuchin.system.windows;

import android.os.Binder;
import android.os.IBinder;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.ImeTracker;
import android.window.ImeOnBackInvokedDispatcher;
import com.android.internal.inputmethod.IImeTracker;
import com.android.internal.inputmethod.IInputMethodClient;
import com.android.internal.inputmethod.IRemoteAccessibilityInputConnection;
import com.android.internal.inputmethod.IRemoteInputConnection;
import com.android.internal.inputmethod.InputBindResult;
import com.android.internal.view.IInputMethodManager;

/** No keyboard comes up on the screen; the agent types through the editor's own connection. */
public final class InputMethodService extends IInputMethodManager.Default {
  @Override
  public InputBindResult startInputOrWindowGainedFocus(
      int reason,
      IInputMethodClient client,
      IBinder window,
      int flags,
      int softInputMode,
      int windowFlags,
      EditorInfo editor,
      IRemoteInputConnection connection,
      IRemoteAccessibilityInputConnection accessibility,
      int targetSdk,
      int user,
      ImeOnBackInvokedDispatcher back) {
    return InputBindResult.NO_IME;
  }

  @Override
  public IImeTracker getImeTrackerService() {
    return new IImeTracker.Default() {
      @Override
      public ImeTracker.Token onStart(
          String tag, int uid, int type, int origin, int reason, boolean fromUser) {
        return new ImeTracker.Token(new Binder(), tag);
      }
    };
  }
}
