package capuchin.system.activities;

import android.app.Activity;
import android.content.Intent;
import android.os.IBinder;
import java.util.ArrayList;
import java.util.List;

/** The order of tasks and activities. It sends nothing to the app; {@link Lifecycles} does. */
final class Tasks {
  /** Back first. */
  private final List<Task> tasks = new ArrayList<>();

  /** Those that lie in front of the launcher, back first. */
  private final List<Task> inFront = new ArrayList<>();

  private int lastId;

  /** The tasks that have an activity left, front first. */
  List<Task> running() {
    return tasks.reversed().stream().filter(task -> task.top() != null).toList();
  }

  List<ActivityRecord> activities() {
    return tasks.stream().flatMap(task -> task.activities.stream()).toList();
  }

  ActivityRecord find(IBinder token) {
    return activities().stream()
        .filter(activity -> activity.token == token)
        .findFirst()
        .orElse(null);
  }

  /** The activities on the screen, top first; none when the launcher is in front. */
  List<ActivityRecord> visible() {
    List<ActivityRecord> visible = new ArrayList<>();
    for (Task task : inFront.reversed()) {
      for (ActivityRecord activity : task.running().reversed()) {
        visible.add(activity);
        if (!activity.translucent) {
          return visible;
        }
      }
    }
    return visible;
  }

  ActivityRecord top() {
    List<ActivityRecord> visible = visible();
    return visible.isEmpty() ? null : visible.getFirst();
  }

  Task create(ActivityRecord root) {
    return new Task(++lastId, root);
  }

  void moveToFront(Task task) {
    tasks.remove(task);
    tasks.add(task);
    inFront.remove(task);
    inFront.add(task);
  }

  void moveToBack(Task task) {
    inFront.remove(task);
  }

  void showLauncher() {
    inFront.clear();
  }

  void finish(ActivityRecord activity, int resultCode, Intent data) {
    if (activity.finishing) {
      return;
    }
    activity.finishing = true;
    if (activity.resultTarget != null) {
      activity.resultTarget.send(resultCode, data);
    }
  }

  void cancel(ActivityRecord activity) {
    finish(activity, Activity.RESULT_CANCELED, null);
  }

  void remove(ActivityRecord activity) {
    activity.task.activities.remove(activity);
    if (activity.task.activities.isEmpty()) {
      tasks.remove(activity.task);
      inFront.remove(activity.task);
    }
  }
}
