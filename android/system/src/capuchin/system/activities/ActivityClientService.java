package capuchin.system.activities;

import android.app.Activity;
import android.app.ActivityTaskManager;
import android.app.IActivityClientController;
import android.app.IRequestFinishCallback;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Bundle;
import android.os.IBinder;
import android.os.RemoteException;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Parcels;
import capuchin.system.process.AppThreadProxy;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The activity client controller: what an activity tells the system, and asks of it, about itself.
 */
final class ActivityClientService extends IActivityClientController.Default {
  private final Activities activities;
  private final Tasks tasks;
  private final Lifecycles lifecycles;
  private final AppThreadProxy app;

  ActivityClientService(Activities activities, AppThreadProxy app) {
    this.activities = activities;
    this.app = app;
    tasks = activities.tasks;
    lifecycles = activities.lifecycles;
  }

  @Override
  public void activityIdle(IBinder token, Configuration config, boolean stopProfiling) {
    change(token, lifecycles::idle);
  }

  @Override
  public void activityPaused(IBinder token) {
    ActivityRecord activity = tasks.find(token);
    if (activity != null) {
      lifecycles.paused(activity);
    }
  }

  @ByName
  public void activityStopped(IBinder token, Bundle state) throws RemoteException {
    Bundle saved = Parcels.copy(state);
    Parcels.checkSize(saved);
    change(token, activity -> activity.savedState = saved);
  }

  @Override
  public void activityDestroyed(IBinder token) {
    change(token, lifecycles::remove);
  }

  @Override
  public boolean finishActivity(IBinder token, int code, Intent data, int finishTask) {
    Intent result = Parcels.copy(data);
    change(
        token,
        activity -> {
          boolean wholeTask =
              finishTask == Activity.FINISH_TASK_WITH_ACTIVITY
                  || finishTask == Activity.FINISH_TASK_WITH_ROOT_ACTIVITY
                      && activity == activity.task.root();
          tasks.finish(activity, code, result);
          if (wholeTask) {
            activity.task.running().forEach(tasks::cancel);
          }
        });
    return true;
  }

  @Override
  public boolean finishActivityAffinity(IBinder token) {
    return change(
        token,
        activity -> {
          List<ActivityRecord> stack = activity.task.activities;
          stack.subList(0, stack.indexOf(activity) + 1).reversed().stream()
              .takeWhile(
                  below -> Objects.equals(below.info.taskAffinity, activity.info.taskAffinity))
              .forEach(tasks::cancel);
        });
  }

  @Override
  public void finishSubActivity(IBinder token, String who, int requestCode) {
    change(
        token,
        caller -> {
          var target = new ActivityRecord.ResultTarget(caller, who, requestCode);
          tasks.activities().stream()
              .filter(started -> target.equals(started.resultTarget))
              .forEach(tasks::cancel);
        });
  }

  /** Since Android 12, Back on a launcher's root activity keeps it and shows the launcher. */
  @Override
  public void onBackPressed(IBinder token, IRequestFinishCallback callback) {
    change(
        token,
        activity -> {
          if (activity == activity.task.root()
              && activity.intent.hasCategory(Intent.CATEGORY_LAUNCHER)) {
            tasks.moveToBack(activity.task);
          } else {
            app.send(unused -> callback.requestFinish());
          }
        });
  }

  @Override
  public boolean moveActivityTaskToBack(IBinder token, boolean nonRoot) {
    return getTaskForActivity(token, !nonRoot) >= 0
        && change(token, activity -> tasks.moveToBack(activity.task));
  }

  @Override
  public boolean shouldUpRecreateTask(IBinder token, String affinity) {
    ActivityRecord activity = tasks.find(token);
    return activity != null && !Objects.equals(activity.task.affinity, affinity);
  }

  @Override
  public boolean navigateUpTo(IBinder token, Intent up, String type, int code, Intent data) {
    ActivityRecord activity = tasks.find(token);
    if (activity == null) {
      return false;
    }
    boolean parentInTask =
        activity.task.running().stream()
            .takeWhile(below -> below != activity)
            .anyMatch(below -> below.component().equals(up.getComponent()));
    tasks.finish(activity, code, Parcels.copy(data));
    if (parentInTask) {
      activities.start(
          new Intent(up).addFlags(Intent.FLAG_ACTIVITY_CLEAR_TOP), type, token, null, -1);
    }
    lifecycles.update();
    return parentInTask;
  }

  @Override
  public int getTaskForActivity(IBinder token, boolean onlyRoot) {
    ActivityRecord activity = tasks.find(token);
    if (activity == null) {
      return ActivityTaskManager.INVALID_TASK_ID;
    }
    boolean isRoot =
        activity.task.activities.stream()
            .takeWhile(below -> below != activity)
            .allMatch(below -> below.finishing);
    return onlyRoot && !isRoot ? ActivityTaskManager.INVALID_TASK_ID : activity.task.id;
  }

  @Override
  public boolean isTopOfTask(IBinder token) {
    ActivityRecord activity = tasks.find(token);
    return activity != null && activity == activity.task.top();
  }

  @Override
  public boolean willActivityBeVisible(IBinder token) {
    return tasks.visible().contains(tasks.find(token));
  }

  @Override
  public ComponentName getCallingActivity(IBinder token) {
    ActivityRecord activity = tasks.find(token);
    return activity == null || activity.resultTarget == null
        ? null
        : activity.resultTarget.activity().intent.getComponent();
  }

  @Override
  public String getCallingPackage(IBinder token) {
    ComponentName caller = getCallingActivity(token);
    return caller == null ? null : caller.getPackageName();
  }

  @Override
  public void setRequestedOrientation(IBinder token, int orientation) {
    change(token, activity -> activity.orientation = orientation);
  }

  @Override
  public int getRequestedOrientation(IBinder token) {
    ActivityRecord activity = tasks.find(token);
    return activity == null ? ActivityInfo.SCREEN_ORIENTATION_UNSPECIFIED : activity.orientation;
  }

  @Override
  public boolean convertFromTranslucent(IBinder token) {
    return change(token, activity -> activity.translucent = false);
  }

  @Override
  public boolean convertToTranslucent(IBinder token, Bundle options) {
    return change(token, activity -> activity.translucent = true);
  }

  /** Returns whether the token still names an activity. */
  private boolean change(IBinder token, Consumer<ActivityRecord> action) {
    ActivityRecord activity = tasks.find(token);
    if (activity != null) {
      action.accept(activity);
      lifecycles.update();
    }
    return activity != null;
  }
}
