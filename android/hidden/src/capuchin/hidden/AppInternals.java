package capuchin.hidden;

import android.app.Activity;
import android.app.ActivityThread;
import android.app.Application;
import android.os.Bundle;
import android.view.View;
import android.view.WindowManagerGlobal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Reaches the hidden state of the app's own process, such as its activities and services. Call it
 * on the main thread.
 */
public final class AppInternals {
  private static final String REASON = "capuchin";

  private AppInternals() {}

  public static Application application() {
    return ActivityThread.currentApplication();
  }

  /** Null if none is. */
  public static Activity resumedActivity() {
    Map<?, ?> records = Reflect.get(ActivityThread.currentActivityThread(), "mActivities");
    for (Object record : records.values()) {
      Activity activity = Reflect.get(record, "activity");
      if (activity != null && activity.isResumed()) {
        return activity;
      }
    }
    return null;
  }

  public static Collection<?> services() {
    return Reflect.<Map<?, ?>>get(ActivityThread.currentActivityThread(), "mServices").values();
  }

  /** The roots of its windows, the oldest first. */
  public static List<View> windows() {
    return new ArrayList<>(Reflect.<List<View>>get(WindowManagerGlobal.getInstance(), "mViews"));
  }

  public static void whilePaused(Activity activity, Runnable meanwhile) {
    Reflect.call(activity, "performPause");
    meanwhile.run();
    Reflect.call(activity, "performResume", false, REASON);
  }

  public static void stopAndStart(Activity activity) {
    Reflect.call(activity, "performSaveInstanceState", new Bundle());
    Reflect.call(activity, "performStop", false, REASON);
    if (Reflect.has(activity, "performRestart", 1)) {
      Reflect.call(activity, "performRestart", true);
    } else {
      Reflect.call(activity, "performRestart", true, REASON);
    }
  }
}
