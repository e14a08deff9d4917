package capuchin.system.windows;

import android.graphics.Point;
import android.graphics.Rect;
import android.os.SystemClock;
import android.view.InputDevice;
import android.view.InputEvent;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.WindowManager.LayoutParams;
import java.util.List;

/** Sends input to the right window, where it passes through all of Android's input stages. */
public final class InputDispatcher {
  private final Windows windows;

  /** A gesture stays with the window in which it began. */
  private WindowState touched;

  private long downTime;

  public InputDispatcher(Windows windows) {
    this.windows = windows;
  }

  public void fingersDown(List<Point> fingers) {
    downTime = SystemClock.uptimeMillis();
    windows.setTouchMode(true);
    touched = null;
    Point first = fingers.getFirst();
    for (WindowState window : windows.touchable()) {
      if (window.isModal() || window.frame().contains(first.x, first.y)) {
        touched = window;
        break;
      }
      if (window.has(LayoutParams.FLAG_WATCH_OUTSIDE_TOUCH)) {
        touch(window, MotionEvent.ACTION_OUTSIDE, List.of(first));
      }
    }
    for (int i = 0; i < fingers.size(); i++) {
      int action = i == 0 ? MotionEvent.ACTION_DOWN : ofFinger(MotionEvent.ACTION_POINTER_DOWN, i);
      touch(touched, action, fingers.subList(0, i + 1));
    }
  }

  /** Of the windows that take a gesture only if it begins in them, the topmost first. */
  public List<Rect> rivalFrames() {
    return windows.touchable().stream()
        .takeWhile(window -> !window.isModal())
        .map(WindowState::frame)
        .toList();
  }

  public void fingersMove(List<Point> fingers) {
    cancelIfHidden(fingers);
    touch(touched, MotionEvent.ACTION_MOVE, fingers);
  }

  public void fingersUp(List<Point> fingers) {
    cancelIfHidden(fingers);
    for (int i = fingers.size() - 1; i >= 0; i--) {
      int action = i == 0 ? MotionEvent.ACTION_UP : ofFinger(MotionEvent.ACTION_POINTER_UP, i);
      touch(touched, action, fingers.subList(0, i + 1));
    }
    touched = null;
  }

  /** One step of a gesture, with all the fingers that are down. */
  public void inject(int action, List<Point> fingers) {
    switch (action) {
      case MotionEvent.ACTION_DOWN -> fingersDown(fingers);
      case MotionEvent.ACTION_MOVE -> fingersMove(fingers);
      case MotionEvent.ACTION_UP -> fingersUp(fingers);
      default -> touch(touched, action, fingers);
    }
  }

  public void key(int action, int code) {
    long now = SystemClock.uptimeMillis();
    if (action == KeyEvent.ACTION_DOWN) {
      downTime = now;
    }
    send(
        windows.focused(),
        new KeyEvent(
            downTime,
            now,
            action,
            code,
            0,
            0,
            KeyCharacterMap.VIRTUAL_KEYBOARD,
            0,
            KeyEvent.FLAG_FROM_SYSTEM,
            InputDevice.SOURCE_KEYBOARD));
  }

  public void trackball(int action, Point move) {
    downTime = SystemClock.uptimeMillis();
    send(windows.focused(), motion(action, List.of(move), InputDevice.SOURCE_TRACKBALL));
  }

  private void cancelIfHidden(List<Point> fingers) {
    if (touched != null && !windows.shown().contains(touched)) {
      touch(touched, MotionEvent.ACTION_CANCEL, fingers);
      touched = null;
    }
  }

  private void touch(WindowState window, int action, List<Point> fingers) {
    if (window != null) {
      MotionEvent event = motion(action, fingers, InputDevice.SOURCE_TOUCHSCREEN);
      event.offsetLocation(-window.frame().left, -window.frame().top);
      send(window, event);
    }
  }

  private void send(WindowState window, InputEvent event) {
    if (window != null && windows.find(window.client.asBinder()) != null) {
      window.root().dispatchInputEvent(event);
    }
  }

  private MotionEvent motion(int action, List<Point> points, int source) {
    MotionEvent.PointerProperties[] properties =
        MotionEvent.PointerProperties.createArray(points.size());
    MotionEvent.PointerCoords[] coordinates = MotionEvent.PointerCoords.createArray(points.size());
    for (int i = 0; i < points.size(); i++) {
      properties[i].id = i;
      properties[i].toolType = MotionEvent.TOOL_TYPE_FINGER;
      coordinates[i].x = points.get(i).x;
      coordinates[i].y = points.get(i).y;
      coordinates[i].pressure = 1;
      coordinates[i].size = 0.1f;
    }
    return MotionEvent.obtain(
        downTime,
        SystemClock.uptimeMillis(),
        action,
        points.size(),
        properties,
        coordinates,
        0,
        0,
        1,
        1,
        0,
        0,
        source,
        0);
  }

  private static int ofFinger(int action, int finger) {
    return action | finger << MotionEvent.ACTION_POINTER_INDEX_SHIFT;
  }
}
