package capuchin.runtime;

import android.app.Activity;
import android.app.ActivityThread;
import android.os.Bundle;
import android.os.IBinder;
import capuchin.agent.Target;
import capuchin.hidden.Reflect;
import capuchin.protocol.Direct;
import java.util.function.Consumer;

/** The approximate actions, which call the app's handlers. They run on the main thread. */
record DirectCalls(Screens screens, IBinder frontActivity) {
  private static final String REASON = "capuchin";

  void perform(Direct call) {
    switch (call.getKind()) {
      case CLICK -> target(call).click();
      case LONG_CLICK -> target(call).longClick();
      case SET_TEXT -> target(call).setText(call.getText());
      case SET_VALUE -> target(call).setValue(call.getValue());
      case PAUSE_AND_RESUME -> withActivity(activity -> whilePaused(activity, () -> {}));
      case STOP_AND_START ->
          withActivity(activity -> whilePaused(activity, () -> stopAndStart(activity)));
      case RELAUNCH -> withActivity(Activity::recreate);
      case UNRECOGNIZED -> throw new IllegalArgumentException("a direct call of no known kind");
    }
  }

  private Target target(Direct call) {
    return screens.target(call.getWindow(), call.getNode());
  }

  private void withActivity(Consumer<Activity> action) {
    Activity activity = ActivityThread.currentActivityThread().getActivity(frontActivity);
    if (activity != null && activity.isResumed()) {
      action.accept(activity);
    }
  }

  private static void whilePaused(Activity activity, Runnable meanwhile) {
    Reflect.call(activity, "performPause");
    meanwhile.run();
    Reflect.call(activity, "performResume", false, REASON);
  }

  private static void stopAndStart(Activity activity) {
    Reflect.call(activity, "performSaveInstanceState", new Bundle());
    Reflect.call(activity, "performStop", false, REASON);
    Reflect.call(activity, "performRestart", true);
  }
}
