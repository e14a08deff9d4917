package capuchin.phone;

import android.os.Bundle;
import android.os.SystemClock;
import android.view.InputDevice;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import capuchin.hidden.ShellAccess;
import capuchin.protocol.Gesture;
import capuchin.protocol.Point;
import java.util.List;

/** Injects touches, keys and text through {@code UiAutomation}. */
final class InputInjector {
  /** The id of {@code ACTION_IME_ENTER}, which older phones lack. */
  private static final int IME_ENTER = android.R.id.accessibilityActionImeEnter;

  private final DeviceAccess phone;
  private long downTime;

  InputInjector(DeviceAccess phone) {
    this.phone = phone;
  }

  void gesture(Gesture gesture) {
    List<Point> last = gesture.getFrames(0).getFingersList();
    downTime = SystemClock.uptimeMillis();
    for (int i = 0; i < last.size(); i++) {
      touch(
          i == 0 ? MotionEvent.ACTION_DOWN : ofFinger(MotionEvent.ACTION_POINTER_DOWN, i),
          last.subList(0, i + 1));
    }
    for (Gesture.Frame frame : gesture.getFramesList().subList(1, gesture.getFramesCount())) {
      phone.sleep(frame.getAfterMillis());
      if (!frame.getFingersList().equals(last)) {
        last = frame.getFingersList();
        touch(MotionEvent.ACTION_MOVE, last);
      }
    }
    for (int i = last.size() - 1; i >= 0; i--) {
      touch(
          i == 0 ? MotionEvent.ACTION_UP : ofFinger(MotionEvent.ACTION_POINTER_UP, i),
          last.subList(0, i + 1));
    }
  }

  void press(int code) {
    long now = SystemClock.uptimeMillis();
    for (int action : new int[] {KeyEvent.ACTION_DOWN, KeyEvent.ACTION_UP}) {
      ShellAccess.inject(
          phone.automation(),
          new KeyEvent(
              now,
              now,
              action,
              code,
              0,
              0,
              KeyCharacterMap.VIRTUAL_KEYBOARD,
              0,
              0,
              InputDevice.SOURCE_KEYBOARD));
    }
  }

  /** Any text, since it needs no key for each letter. {@code editor} may be null. */
  void replaceText(AccessibilityNodeInfo editor, String text) {
    if (editor != null) {
      Bundle arguments = new Bundle();
      arguments.putCharSequence(AccessibilityNodeInfo.ACTION_ARGUMENT_SET_TEXT_CHARSEQUENCE, text);
      editor.performAction(AccessibilityNodeInfo.ACTION_SET_TEXT, arguments);
    }
  }

  void pressActionKey(AccessibilityNodeInfo editor) {
    if (editor == null) {
      return;
    }
    if (editor.getActionList().stream()
        .map(AccessibilityAction::getId)
        .anyMatch(id -> id == IME_ENTER)) {
      editor.performAction(IME_ENTER);
    } else {
      press(KeyEvent.KEYCODE_ENTER);
    }
  }

  private void touch(int action, List<Point> fingers) {
    MotionEvent.PointerProperties[] properties = new MotionEvent.PointerProperties[fingers.size()];
    MotionEvent.PointerCoords[] coordinates = new MotionEvent.PointerCoords[fingers.size()];
    for (int i = 0; i < fingers.size(); i++) {
      properties[i] = new MotionEvent.PointerProperties();
      properties[i].id = i;
      properties[i].toolType = MotionEvent.TOOL_TYPE_FINGER;
      coordinates[i] = new MotionEvent.PointerCoords();
      coordinates[i].x = fingers.get(i).getX();
      coordinates[i].y = fingers.get(i).getY();
      coordinates[i].pressure = 1;
    }
    ShellAccess.inject(
        phone.automation(),
        MotionEvent.obtain(
            downTime,
            SystemClock.uptimeMillis(),
            action,
            fingers.size(),
            properties,
            coordinates,
            0,
            0,
            1,
            1,
            0,
            0,
            InputDevice.SOURCE_TOUCHSCREEN,
            0));
  }

  private static int ofFinger(int action, int finger) {
    return action | finger << MotionEvent.ACTION_POINTER_INDEX_SHIFT;
  }
}
