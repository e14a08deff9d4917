package capuchin.system.activities;

import static android.content.Intent.FLAG_ACTIVITY_CLEAR_TASK;
import static android.content.Intent.FLAG_ACTIVITY_CLEAR_TOP;
import static android.content.Intent.FLAG_ACTIVITY_FORWARD_RESULT;
import static android.content.Intent.FLAG_ACTIVITY_MULTIPLE_TASK;
import static android.content.Intent.FLAG_ACTIVITY_NEW_TASK;
import static android.content.Intent.FLAG_ACTIVITY_REORDER_TO_FRONT;
import static android.content.Intent.FLAG_ACTIVITY_SINGLE_TOP;

import android.app.Activity;
import android.app.ActivityManager;
import android.content.pm.ActivityInfo;
import capuchin.system.binder.Parcels;
import com.android.internal.content.ReferrerIntent;
import java.util.List;
import java.util.Objects;

/** Decides, by launch mode and intent flags, in which task an activity starts or is reused. */
final class ActivityStarter {
  private final Tasks tasks;

  ActivityStarter(Tasks tasks) {
    this.tasks = tasks;
  }

  /** {@code source} may be null. Returns one of {@code ActivityManager.START_*}. */
  int start(ActivityRecord activity, ActivityRecord source) {
    if (activity.hasFlag(FLAG_ACTIVITY_FORWARD_RESULT) && source != null) {
      if (activity.resultTarget != null) {
        return ActivityManager.START_FORWARD_AND_REQUEST_CONFLICT;
      }
      activity.resultTarget = source.resultTarget;
      source.resultTarget = null;
    }
    if (activity.resultTarget != null && activity.hasFlag(FLAG_ACTIVITY_NEW_TASK)) {
      activity.resultTarget.send(Activity.RESULT_CANCELED, null);
      activity.resultTarget = null;
    }
    boolean choosesTask =
        source == null
            || activity.resultTarget == null
                && (activity.hasFlag(FLAG_ACTIVITY_NEW_TASK)
                    || isSingular(activity)
                    || isAlone(source));
    Task task = choosesTask ? existingTaskFor(activity) : source.task;
    if (task == null) {
      task = tasks.create(activity);
    }
    tasks.moveToFront(task);
    if (choosesTask && activity.hasFlag(FLAG_ACTIVITY_CLEAR_TASK)) {
      task.running().forEach(tasks::cancel);
    }
    if (task.top() == null) {
      // The successor of an activity that has just finished keeps the launcher's intent.
      task.baseIntent = choosesTask ? activity.intent : task.baseIntent;
    } else if (reuse(activity, task)) {
      return ActivityManager.START_DELIVERED_TO_TOP;
    } else if (choosesTask
        && task.top() != null
        && task.baseIntent.filterEquals(activity.intent)
        && !activity.hasFlag(FLAG_ACTIVITY_CLEAR_TOP)) {
      return ActivityManager.START_TASK_TO_FRONT;
    }
    activity.task = task;
    task.activities.add(activity);
    return ActivityManager.START_SUCCESS;
  }

  private Task existingTaskFor(ActivityRecord activity) {
    List<Task> running = tasks.running();
    if (isSingular(activity)) {
      for (Task task : running) {
        if (instanceIn(task, activity) != null) {
          return task;
        }
      }
    }
    if (isAlone(activity) || activity.hasFlag(FLAG_ACTIVITY_MULTIPLE_TASK)) {
      return null;
    }
    return running.stream()
        .filter(task -> !isAlone(task.root()))
        .filter(
            task ->
                task.root().component().equals(activity.component())
                    || task.affinity != null
                        && Objects.equals(task.affinity, activity.info.taskAffinity))
        .findFirst()
        .orElse(null);
  }

  /** Hands the intent to an instance that the task already has, if the rules say so. */
  private boolean reuse(ActivityRecord activity, Task task) {
    ActivityRecord instance = instanceIn(task, activity);
    if (instance == null) {
      return false;
    }
    boolean singleTop =
        activity.hasFlag(FLAG_ACTIVITY_SINGLE_TOP)
            || activity.info.launchMode != ActivityInfo.LAUNCH_MULTIPLE;
    if (activity.hasFlag(FLAG_ACTIVITY_CLEAR_TOP)
        || isSingular(activity) && activity.resultTarget == null) {
      while (task.top() != instance) {
        tasks.cancel(task.top());
      }
      if (!singleTop) {
        tasks.cancel(instance);
        return false;
      }
    } else if (activity.hasFlag(FLAG_ACTIVITY_REORDER_TO_FRONT)) {
      task.activities.remove(instance);
      task.activities.add(instance);
    } else if (!singleTop || task.top() != instance || activity.resultTarget != null) {
      return false;
    }
    instance.newIntents.add(
        new ReferrerIntent(Parcels.copy(activity.intent), activity.info.packageName));
    return true;
  }

  private static ActivityRecord instanceIn(Task task, ActivityRecord like) {
    return task.running().reversed().stream()
        .filter(activity -> activity.component().equals(like.component()))
        .findFirst()
        .orElse(null);
  }

  /** There is at most one instance of it. */
  private static boolean isSingular(ActivityRecord activity) {
    return activity.info.launchMode >= ActivityInfo.LAUNCH_SINGLE_TASK;
  }

  /** It shares its task with no other activity. */
  private static boolean isAlone(ActivityRecord activity) {
    return activity.info.launchMode == ActivityInfo.LAUNCH_SINGLE_INSTANCE;
  }
}
