package capuchin.system.activities;

import android.app.TaskInfo;
import android.content.Intent;
import java.util.ArrayList;
import java.util.List;

/** A stack of activities, bottom first. Finishing ones stay until they are destroyed. */
final class Task {
  final int id;
  final String affinity;
  final List<ActivityRecord> activities = new ArrayList<>();
  Intent baseIntent;

  Task(int id, ActivityRecord root) {
    this.id = id;
    affinity = root.info.taskAffinity;
    baseIntent = root.intent;
  }

  List<ActivityRecord> running() {
    return activities.stream().filter(activity -> !activity.finishing).toList();
  }

  ActivityRecord top() {
    List<ActivityRecord> running = running();
    return running.isEmpty() ? null : running.getLast();
  }

  ActivityRecord root() {
    List<ActivityRecord> running = running();
    return running.isEmpty() ? null : running.getFirst();
  }

  /** The task must have an activity left. */
  void describe(TaskInfo info) {
    info.taskId = id;
    info.baseIntent = baseIntent.cloneFilter();
    info.baseActivity = root().component();
    info.topActivity = top().component();
    info.numActivities = running().size();
    info.isRunning = true;
  }
}
