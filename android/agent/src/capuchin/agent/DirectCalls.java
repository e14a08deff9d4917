package capuchin.agent;

import android.app.Activity;
import capuchin.hidden.AppInternals;
import capuchin.protocol.Direct;
import java.util.List;
import java.util.function.Consumer;

/** The approximate actions, which call the app's handlers. They run on the main thread. */
public final class DirectCalls {
  private DirectCalls() {}

  /** {@code windows} has what the nodes of the last screen stand for. */
  public static void perform(Direct call, List<List<Target>> windows) {
    switch (call.getKind()) {
      case CLICK:
        target(call, windows).click();
        break;
      case LONG_CLICK:
        target(call, windows).longClick();
        break;
      case SET_TEXT:
        target(call, windows).setText(call.getText());
        break;
      case SET_VALUE:
        target(call, windows).setValue(call.getValue());
        break;
      case PAUSE_AND_RESUME:
        withActivity(activity -> AppInternals.whilePaused(activity, () -> {}));
        break;
      case STOP_AND_START:
        withActivity(
            activity ->
                AppInternals.whilePaused(activity, () -> AppInternals.stopAndStart(activity)));
        break;
      case RELAUNCH:
        withActivity(Activity::recreate);
        break;
      default:
        throw new IllegalArgumentException("a direct call of no known kind");
    }
  }

  private static Target target(Direct call, List<List<Target>> windows) {
    return windows.get(call.getWindow()).get(call.getNode());
  }

  private static void withActivity(Consumer<Activity> action) {
    Activity activity = AppInternals.resumedActivity();
    if (activity != null) {
      action.accept(activity);
    }
  }
}
