package capuchin.system.services.shell;

import android.app.ActivityThread;
import android.content.Intent;
import android.content.pm.ResolveInfo;
import android.os.Binder;
import android.os.IBinder;
import android.os.RemoteException;
import android.os.ResultReceiver;
import android.util.Log;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.ImeTracker;
import android.view.inputmethod.InputMethod;
import android.view.inputmethod.InputMethodInfo;
import android.view.inputmethod.InputMethodManager;
import android.view.inputmethod.InputMethodSubtype;
import android.window.ImeOnBackInvokedDispatcher;
import capuchin.system.binder.Binders;
import capuchin.system.components.Core;
import capuchin.system.packages.Components;
import capuchin.system.packages.OtherApps;
import capuchin.system.packages.ServiceDescriptions;
import capuchin.system.services.Callbacks;
import com.android.internal.inputmethod.IImeTracker;
import com.android.internal.inputmethod.IInputMethodClient;
import com.android.internal.inputmethod.IInputMethodSession;
import com.android.internal.inputmethod.IRemoteAccessibilityInputConnection;
import com.android.internal.inputmethod.IRemoteInputConnection;
import com.android.internal.inputmethod.InputBindResult;
import com.android.internal.inputmethod.InputMethodInfoSafeList;
import com.android.internal.view.IInputMethodManager;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.xmlpull.v1.XmlPullParserException;

/** A keyboard that binds to editors, shows and hides, but takes no room and no key. */
public final class InputMethodService extends IInputMethodManager.Default {
  private final Core core;
  private final Callbacks callbacks;
  private final InputMethodInfo keyboard =
      new InputMethodInfo(
          OtherApps.components(Components.Kind.SERVICE, new Intent(InputMethod.SERVICE_INTERFACE))
              .getFirst(),
          false,
          null,
          List.of(getCurrentInputMethodSubtype(0)),
          0,
          true);
  private final IInputMethodSession session =
      Binders.publish(IInputMethodSession.class, new IInputMethodSession.Default());
  private IInputMethodClient activeClient;
  private IBinder focusedWindow;
  private int bindings;
  private boolean shown;

  public InputMethodService(Core core, Callbacks callbacks) {
    this.callbacks = callbacks;
    this.core = core;
  }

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
      ImeOnBackInvokedDispatcher back)
      throws RemoteException {
    if (window != null && window != focusedWindow) {
      focusedWindow = window;
      shown = false;
    }
    if (client != activeClient) {
      activeClient = client;
      client.setActive(true, false);
    }
    if (editor == null) {
      return InputBindResult.NO_EDITOR;
    }
    // Without an input channel, every key goes on to the app.
    return new InputBindResult(
        InputBindResult.ResultCode.SUCCESS_WITH_IME_SESSION,
        session,
        null,
        null,
        keyboard.getId(),
        ++bindings,
        false);
  }

  @Override
  public void startInputOrWindowGainedFocusAsync(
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
      ImeOnBackInvokedDispatcher back,
      int request)
      throws RemoteException {
    client.onStartInputResult(
        startInputOrWindowGainedFocus(
            reason,
            client,
            window,
            flags,
            softInputMode,
            windowFlags,
            editor,
            connection,
            accessibility,
            targetSdk,
            user,
            back),
        request);
  }

  @Override
  public boolean showSoftInput(
      IInputMethodClient client,
      IBinder window,
      ImeTracker.Token token,
      int flags,
      int tool,
      ResultReceiver receiver,
      int reason) {
    tell(
        receiver,
        shown ? InputMethodManager.RESULT_UNCHANGED_SHOWN : InputMethodManager.RESULT_SHOWN);
    shown = true;
    return true;
  }

  @Override
  public boolean hideSoftInput(
      IInputMethodClient client,
      IBinder window,
      ImeTracker.Token token,
      int flags,
      ResultReceiver receiver,
      int reason) {
    if (!shown) {
      return false;
    }
    shown = false;
    tell(receiver, InputMethodManager.RESULT_HIDDEN);
    return true;
  }

  @Override
  public InputMethodInfo getCurrentInputMethodInfoAsUser(int user) {
    return keyboard;
  }

  /** The app's own keyboards are installed, but the person has not enabled them. */
  @Override
  public List<InputMethodInfo> getInputMethodListLegacy(int user, int directBoot) {
    List<InputMethodInfo> all = getEnabledInputMethodListLegacy(user);
    for (ResolveInfo service :
        ServiceDescriptions.taking(core.components(), InputMethod.SERVICE_INTERFACE)) {
      try {
        all.add(
            new InputMethodInfo(
                ActivityThread.currentActivityThread().getSystemContext(), service));
      } catch (IOException | XmlPullParserException e) {
        Log.w("InputMethodManagerService", "Unable to load input method " + service, e);
      }
    }
    return all;
  }

  @Override
  public List<InputMethodInfo> getEnabledInputMethodListLegacy(int user) {
    return new ArrayList<>(List.of(keyboard));
  }

  @Override
  public InputMethodInfoSafeList getInputMethodList(int user, int directBoot) {
    return InputMethodInfoSafeList.create(getInputMethodListLegacy(user, directBoot));
  }

  @Override
  public InputMethodInfoSafeList getEnabledInputMethodList(int user) {
    return InputMethodInfoSafeList.create(getEnabledInputMethodListLegacy(user));
  }

  @Override
  public InputMethodSubtype getCurrentInputMethodSubtype(int user) {
    return new InputMethodSubtype.InputMethodSubtypeBuilder()
        .setSubtypeLocale("en_US")
        .setLanguageTag("en-US")
        .setSubtypeMode("keyboard")
        .setIsAsciiCapable(true)
        .build();
  }

  @Override
  public List<InputMethodSubtype> getEnabledInputMethodSubtypeList(
      String id, boolean implicit, int user) {
    return new ArrayList<>(List.of(getCurrentInputMethodSubtype(user)));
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

  private void tell(ResultReceiver receiver, int result) {
    if (receiver != null) {
      callbacks.post(() -> receiver.send(result, null));
    }
  }
}
