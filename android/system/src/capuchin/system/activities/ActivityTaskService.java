package capuchin.system.activities;

import android.app.ActivityManager;
import android.app.IActivityClientController;
import android.app.IActivityTaskManager;
import android.app.IApplicationThread;
import android.app.ProfilerInfo;
import android.content.IIntentSender;
import android.content.Intent;
import android.content.pm.ConfigurationInfo;
import android.content.pm.ParceledListSlice;
import android.content.res.Configuration;
import android.graphics.Point;
import android.os.Bundle;
import android.os.IBinder;
import android.os.RemoteException;
import capuchin.system.binder.Binders;
import capuchin.system.binder.Parcels;
import capuchin.system.packages.Features;
import capuchin.system.process.AppThreadProxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The activity task manager. */
public final class ActivityTaskService extends IActivityTaskManager.Default {
  /** A pending intent, which can start an activity on behalf of another. */
  public interface ActivitySender {
    int sendFrom(IBinder caller, Intent fillIn, String who, int requestCode);
  }

  private static final int THUMBNAIL_PIXELS = 384;

  private final Activities activities;
  private final AppThreadProxy app;

  public ActivityTaskService(Activities activities, AppThreadProxy app) {
    this.activities = activities;
    this.app = app;
  }

  @Override
  public IActivityClientController getActivityClientController() {
    return Binders.publish(
        IActivityClientController.class, new ActivityClientService(activities, app));
  }

  @Override
  public int startActivity(
      IApplicationThread thread,
      String name,
      String feature,
      Intent intent,
      String type,
      IBinder caller,
      String who,
      int requestCode,
      int flags,
      ProfilerInfo profiler,
      Bundle options)
      throws RemoteException {
    Parcels.checkSize(intent);
    return activities.start(intent, type, caller, who, requestCode);
  }

  @Override
  public int startActivityAsUser(
      IApplicationThread thread,
      String name,
      String feature,
      Intent intent,
      String type,
      IBinder caller,
      String who,
      int requestCode,
      int flags,
      ProfilerInfo profiler,
      Bundle options,
      int user) {
    return activities.start(intent, type, caller, who, requestCode);
  }

  @Override
  public int startActivities(
      IApplicationThread thread,
      String name,
      String feature,
      Intent[] intents,
      String[] types,
      IBinder caller,
      Bundle options,
      int user) {
    return activities.startAll(intents, types, caller);
  }

  @Override
  public int startActivityIntentSender(
      IApplicationThread thread,
      IIntentSender target,
      IBinder allowlist,
      Intent fillIn,
      String type,
      IBinder caller,
      String who,
      int requestCode,
      int flagsMask,
      int flags,
      Bundle options) {
    return ((ActivitySender) target).sendFrom(caller, fillIn, who, requestCode);
  }

  @Override
  public List<ActivityManager.RunningTaskInfo> getTasks(
      int max, boolean visibleOnly, boolean keepExtras, int display) {
    List<ActivityManager.RunningTaskInfo> infos = new ArrayList<>();
    for (Task task : activities.tasks.running().stream().limit(Math.max(max, 0)).toList()) {
      ActivityManager.RunningTaskInfo info = new ActivityManager.RunningTaskInfo();
      task.describe(info);
      infos.add(info);
    }
    return infos;
  }

  @Override
  public ConfigurationInfo getDeviceConfigurationInfo() {
    ConfigurationInfo info = new ConfigurationInfo();
    info.reqTouchScreen = Configuration.TOUCHSCREEN_FINGER;
    info.reqGlEsVersion = Features.OPEN_GL_ES_VERSION;
    return info;
  }

  @Override
  public List<IBinder> getAppTasks(String caller) {
    return ownTasks().map(Binders::binderOf).collect(Collectors.toList());
  }

  @Override
  public ParceledListSlice<ActivityManager.RecentTaskInfo> getRecentTasks(
      int max, int flags, int user) {
    return new ParceledListSlice<>(
        ownTasks().limit(max).map(AppTask::getTaskInfo).collect(Collectors.toList()));
  }

  @Override
  public void moveTaskToFront(
      IApplicationThread thread, String caller, int id, int flags, Bundle options) {
    ownTasks()
        .filter(task -> task.getTaskInfo().taskId == id)
        .findFirst()
        .ifPresent(task -> task.moveToFront(thread, caller));
  }

  @Override
  public Point getAppTaskThumbnailSize() {
    return new Point(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS);
  }

  private Stream<AppTask> ownTasks() {
    return activities.tasks.running().stream()
        .filter(task -> !task.root().foreign)
        .map(task -> new AppTask(activities, task));
  }
}
