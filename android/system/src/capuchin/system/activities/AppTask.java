package capuchin.system.activities;

import android.app.ActivityManager;
import android.app.IAppTask;
import android.app.IApplicationThread;
import android.content.Intent;
import android.os.Bundle;
import android.os.IBinder;
import capuchin.system.binder.Refusal;

/** The app's handle on one of its tasks. */
final class AppTask extends IAppTask.Default {
  private final Activities activities;
  private final Task task;

  AppTask(Activities activities, Task task) {
    this.activities = activities;
    this.task = task;
  }

  @Override
  @SuppressWarnings("deprecation") // Old apps read the old ids.
  public ActivityManager.RecentTaskInfo getTaskInfo() {
    enforceExists();
    ActivityManager.RecentTaskInfo info = new ActivityManager.RecentTaskInfo();
    task.describe(info);
    info.id = task.id;
    info.persistentId = task.id;
    return info;
  }

  @Override
  public void finishAndRemoveTask() {
    task.running().forEach(activities.tasks::cancel);
    activities.lifecycles.update();
  }

  @Override
  public void moveToFront(IApplicationThread thread, String caller) {
    if (task.top() != null) {
      activities.tasks.moveToFront(task);
      activities.lifecycles.update();
    }
  }

  @Override
  public int startActivity(
      IBinder thread, String caller, String feature, Intent intent, String type, Bundle options) {
    enforceExists();
    return activities.start(intent, type, task.top().token, null, -1);
  }

  /** The phone has no screen of recent apps. */
  @Override
  public void setExcludeFromRecents(boolean exclude) {}

  private void enforceExists() {
    if (task.top() == null) {
      throw Refusal.of(new IllegalArgumentException("Unable to find task ID " + task.id));
    }
  }
}
