package capuchin.hidden;

import android.app.ActivityManager;
import android.app.IActivityController;
import android.app.UiAutomation;
import android.app.UiAutomationConnection;
import android.content.ComponentName;
import android.graphics.Point;
import android.hardware.display.DisplayManagerGlobal;
import android.os.Looper;
import android.view.Display;
import android.view.InputEvent;
import java.util.List;

/** The hidden APIs that a process of the shell's user may call without a context. */
public final class ShellAccess {
  private ShellAccess() {}

  /** It leaves the user's own accessibility services on. */
  @SuppressWarnings("deprecation") // its successor needs a context
  public static UiAutomation connect(Looper looper) {
    UiAutomation automation = new UiAutomation(looper, new UiAutomationConnection());
    automation.connect(UiAutomation.FLAG_DONT_SUPPRESS_ACCESSIBILITY_SERVICES);
    return automation;
  }

  public static void disconnect(UiAutomation automation) {
    automation.disconnect();
  }

  /** Waits until the app has handled it; but for no animation, where the phone has that choice. */
  public static void inject(UiAutomation automation, InputEvent event) {
    if (Reflect.has(automation, "injectInputEvent", 3)) {
      Reflect.call(automation, "injectInputEvent", event, true, false);
    } else {
      automation.injectInputEvent(event, true);
    }
  }

  public static Object activityManager() {
    return ActivityManager.getService();
  }

  /** Null takes it away. The app is not told that a monkey is at work. */
  public static void setController(Object activityManager, IActivityController controller) {
    if (Reflect.has(activityManager, "setActivityController", 2)) {
      Reflect.call(activityManager, "setActivityController", controller, false);
    } else {
      Reflect.call(activityManager, "setActivityController", controller);
    }
  }

  /** Null if there is none. */
  public static ComponentName topActivity(Object activityManager) {
    List<ActivityManager.RunningTaskInfo> tasks =
        Reflect.has(activityManager, "getTasks", 1)
            ? Reflect.call(activityManager, "getTasks", 1)
            : Reflect.call(activityManager, "getTasks", 1, 0);
    // The field has moved to a superclass that older phones lack.
    return tasks.isEmpty() ? null : Reflect.get(tasks.get(0), "topActivity");
  }

  /** As the phone is now turned. */
  @SuppressWarnings("deprecation") // its successor needs a context
  public static Point displaySize() {
    Point size = new Point();
    DisplayManagerGlobal.getInstance().getRealDisplay(Display.DEFAULT_DISPLAY).getRealSize(size);
    return size;
  }
}
