package capuchin.phone;

import android.app.UiAutomation;
import android.graphics.Bitmap;
import android.view.KeyEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import capuchin.agent.Keyboard;
import capuchin.hidden.ShellAccess;
import capuchin.protocol.Act;
import capuchin.protocol.Boot;
import capuchin.protocol.Input;
import capuchin.protocol.Picture;
import capuchin.protocol.Request;
import capuchin.protocol.Response;
import capuchin.protocol.Screen;
import capuchin.protocol.Settle;
import com.google.protobuf.ByteString;

/** Answers the requests that a device server knows: Boot, Act and Capture. */
public final class ServerSession {
  /** Two taps are then never taken for a double tap. */
  private static final int SHORTEST_PAUSE_MILLIS = 400;

  private static final int QUIET_MILLIS = 400;

  /** The wait for endless animations, in quiet times. */
  private static final int MAX_LOOKS = 7;

  private final DeviceAccess android;
  private final ScreenReader reader;
  private final InputInjector injector;
  private Boot boot = Boot.getDefaultInstance();
  private AppEventListener appEvents = new AppEventListener(boot);

  public ServerSession(DeviceAccess android) {
    this.android = android;
    reader = new ScreenReader(android);
    injector = new InputInjector(android);
  }

  public Response answer(Request request) {
    try {
      switch (request.getKindCase()) {
        case BOOT:
          watch(request.getBoot());
          return act(Act.newBuilder().setSettle(Settle.newBuilder().setMillis(0)).build());
        case ACT:
          return act(request.getAct());
        case CAPTURE:
          return capture();
        default:
          throw new IllegalArgumentException("a request that a device server does not know");
      }
    } catch (RuntimeException | LinkageError e) {
      e.printStackTrace();
      return Response.newBuilder().setFailure(e.toString()).build();
    }
  }

  private void watch(Boot given) {
    boot = given;
    appEvents = new AppEventListener(boot);
    ShellAccess.setController(android.activityManager(), appEvents);
    android.automation().setOnAccessibilityEventListener(appEvents::hear);
  }

  private Response act(Act act) {
    for (int i = 0; i < act.getInputsCount() && !(i > 0 && appEvents.hasDied()); i++) {
      if (i > 0) {
        settle(act.getBetween());
      }
      play(act.getInputs(i));
    }
    Screen screen = settle(act.getSettle());
    // It would cover the app, and take the next Back for itself.
    if (reader.showsKeyboard() && screen.getActivity().startsWith(boot.getPackageName() + "/")) {
      injector.press(KeyEvent.KEYCODE_BACK);
      screen = settle(Settle.getDefaultInstance());
    }
    Response.Builder response = Response.newBuilder().setScreen(screen);
    appEvents.tell(response);
    return response.build();
  }

  private void play(Input input) {
    switch (input.getKindCase()) {
      case GESTURE:
        injector.gesture(input.getGesture());
        break;
      case KEY:
        injector.press(input.getKey().getCode());
        break;
      case TEXT:
        type(input.getText().getText());
        break;
      case EDITOR_ACTION:
        injector.pressActionKey(reader.editor());
        break;
      case CONFIGURE:
        android
            .automation()
            .setRotation(
                input.getConfigure().getLandscape()
                    ? UiAutomation.ROTATION_FREEZE_90
                    : UiAutomation.ROTATION_FREEZE_0);
        break;
      default:
        throw new IllegalArgumentException("an input that a device server does not know");
    }
  }

  /** Accessibility can only set a field's whole text, so that grows by a key at a time. */
  private void type(String text) {
    AccessibilityNodeInfo editor = reader.editor();
    String typed = "";
    for (String key : Keyboard.keysOf(text)) {
      if (!typed.isEmpty()) {
        android.sleep(Keyboard.PAUSE_MILLIS);
        reader.look();
        AccessibilityNodeInfo next = reader.editor();
        if (editor == null || next == null || next.getWindowId() != editor.getWindowId()) {
          return;
        }
        typed = next.equals(editor) ? typed : "";
        editor = next;
      }
      typed += key;
      injector.replaceText(editor, typed);
    }
  }

  /** The app is idle when it has a window, and neither that changes nor an event comes. */
  private Screen settle(Settle settle) {
    android.sleep(settle.hasMillis() ? settle.getMillis() : SHORTEST_PAUSE_MILLIS);
    Screen screen = reader.look();
    for (int looks = 0; looks < MAX_LOOKS && !settle.hasMillis() && !appEvents.hasDied(); looks++) {
      Screen before = screen;
      int events = appEvents.events();
      android.sleep(QUIET_MILLIS);
      screen = reader.look();
      if (screen.getWindowsCount() > 0 && screen.equals(before) && events == appEvents.events()) {
        break;
      }
    }
    return screen;
  }

  private Response capture() {
    ByteString.Output png = ByteString.newOutput();
    Bitmap bitmap = android.screenshot();
    if (bitmap != null) {
      bitmap.compress(Bitmap.CompressFormat.PNG, 100, png);
    }
    return Response.newBuilder()
        .setPicture(Picture.newBuilder().setPng(png.toByteString()))
        .build();
  }
}
