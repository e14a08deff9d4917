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
import capuchin.system.binder.Binders;
import capuchin.system.binder.ByName;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Components;
import capuchin.system.packages.OtherApps;
import capuchin.system.packages.ServiceDescriptions;
import capuchin.system.services.Callbacks;
import com.android.internal.inputmethod.IImeTracker;
import com.android.internal.inputmethod.IInputMethodClient;
import com.android.internal.inputmethod.IInputMethodSession;
import com.android.internal.inputmethod.InputBindResult;
import com.android.internal.inputmethod.InputMethodInfoSafeList;
import com.android.internal.view.IInputMethodManager;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.xmlpull.v1.XmlPullParserException;

/** A keyboard that binds to editors, shows and hides, but takes no room and no key. */
public final class InputMethodService extends IInputMethodManager.Default {
  private final CoreServices core;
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

  public InputMethodService(CoreServices core, Callbacks callbacks) {
    this.callbacks = callbacks;
    this.core = core;
  }

  @ByName(value = "startInputOrWindowGainedFocus", until = 36)
  public InputBindResult startInput(
      IInputMethodClient client, IBinder windowToken, EditorInfo editorInfo)
      throws RemoteException {
    if (windowToken != null && windowToken != focusedWindow) {
      focusedWindow = windowToken;
      shown = false;
    }
    if (client != activeClient) {
      activeClient = client;
      client.setActive(true, false);
    }
    if (editorInfo == null) {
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

  @ByName(until = 36)
  public void startInputOrWindowGainedFocusAsync(
      IInputMethodClient client, IBinder windowToken, EditorInfo editorInfo, int startInputSeq)
      throws RemoteException {
    client.onStartInputResult(startInput(client, windowToken, editorInfo), startInputSeq);
  }

  @ByName(since = 37)
  public void startInputOrWindowGainedFocus(
      IInputMethodClient client, IBinder windowToken, EditorInfo editorInfo, int startInputSeq)
      throws RemoteException {
    startInputOrWindowGainedFocusAsync(client, windowToken, editorInfo, startInputSeq);
  }

  @ByName(until = 36)
  public boolean showSoftInput(ResultReceiver resultReceiver) {
    tell(
        resultReceiver,
        shown ? InputMethodManager.RESULT_UNCHANGED_SHOWN : InputMethodManager.RESULT_SHOWN);
    shown = true;
    return true;
  }

  @ByName(until = 36)
  public boolean hideSoftInput(ResultReceiver resultReceiver) {
    if (!shown) {
      return false;
    }
    shown = false;
    tell(resultReceiver, InputMethodManager.RESULT_HIDDEN);
    return true;
  }

  @Override
  public InputMethodInfo getCurrentInputMethodInfoAsUser(int user) {
    return keyboard;
  }

  /** The app's own keyboards are installed, but the person has not enabled them. */
  @ByName(until = 36)
  public List<InputMethodInfo> getInputMethodListLegacy() {
    List<InputMethodInfo> all = getEnabledInputMethodListLegacy();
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

  @ByName(until = 36)
  public List<InputMethodInfo> getEnabledInputMethodListLegacy() {
    return new ArrayList<>(List.of(keyboard));
  }

  @Override
  public InputMethodInfoSafeList getInputMethodList(int user, int directBoot) {
    return InputMethodInfoSafeList.create(getInputMethodListLegacy());
  }

  @Override
  public InputMethodInfoSafeList getEnabledInputMethodList(int user) {
    return InputMethodInfoSafeList.create(getEnabledInputMethodListLegacy());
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

  @ByName
  public List<InputMethodSubtype> getEnabledInputMethodSubtypeList(int userId) {
    return new ArrayList<>(List.of(getCurrentInputMethodSubtype(userId)));
  }

  @Override
  public IImeTracker getImeTrackerService() {
    return new IImeTracker.Default() {
      @ByName(until = 36)
      public ImeTracker.Token onStart(String tag) {
        return token(new Binder(), tag);
      }
    };
  }

  private void tell(ResultReceiver receiver, int result) {
    if (receiver != null) {
      callbacks.post(() -> receiver.send(result, null));
    }
  }

  @ByName(until = 36)
  private static native ImeTracker.Token token(IBinder binder, String tag);
}
