package capuchin.system.activities;

import android.app.ResultInfo;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Binder;
import android.os.Bundle;
import android.os.IBinder;
import com.android.internal.content.ReferrerIntent;
import java.util.ArrayList;
import java.util.List;

/** One activity in a task, as the system knows it. */
final class ActivityRecord {
  /** What the system last asked of the activity. */
  enum State {
    /** There is no instance in the app's process. */
    ABSENT,
    RESUMED,
    PAUSING,
    PAUSED,
    STOPPED,
    DESTROYING
  }

  final IBinder token = new Binder();
  final ActivityInfo info;
  final Intent intent;

  /** It is another app's, so only its place in the task is modelled. */
  final boolean foreign;

  final List<ResultInfo> results = new ArrayList<>();
  final List<ReferrerIntent> newIntents = new ArrayList<>();
  Task task;
  State state = State.ABSENT;
  boolean finishing;

  /** The activity below shows through. */
  boolean translucent;

  int orientation;
  Configuration lastConfiguration;
  Bundle savedState;
  ResultTarget resultTarget;

  /** Who waits for this activity's result. */
  record ResultTarget(ActivityRecord activity, String who, int requestCode) {
    void send(int code, Intent data) {
      activity.results.add(new ResultInfo(who, requestCode, code, data));
    }
  }

  ActivityRecord(ActivityInfo info, Intent intent, boolean foreign) {
    this.info = info;
    this.intent = intent;
    this.foreign = foreign;
    orientation = info.screenOrientation;
  }

  /** The class that runs, which for an alias is its target. */
  ComponentName component() {
    return new ComponentName(
        info.packageName, info.targetActivity != null ? info.targetActivity : info.name);
  }

  /** Whether its instance can go on under that configuration. */
  boolean handles(Configuration next) {
    return (lastConfiguration.diffPublicOnly(next) & ~info.getRealConfigChanged()) == 0;
  }

  boolean hasFlag(int intentFlag) {
    return (intent.getFlags() & intentFlag) != 0;
  }

  boolean keepsNoHistory() {
    return hasFlag(Intent.FLAG_ACTIVITY_NO_HISTORY)
        || (info.flags & ActivityInfo.FLAG_NO_HISTORY) != 0;
  }
}
