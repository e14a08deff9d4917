package capuchin.system.activities;

import android.app.Activity;
import android.app.ActivityManager;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.os.IBinder;
import capuchin.system.apps.ActivityResults.Answer;
import capuchin.system.binder.Parcels;
import capuchin.system.binder.Refusal;
import capuchin.system.packages.Access;
import capuchin.system.packages.Components;
import capuchin.system.packages.InstalledApp;
import capuchin.system.packages.OtherApps;
import capuchin.system.packages.Permissions;
import capuchin.system.process.AppThreadProxy;
import capuchin.system.process.Timers;
import capuchin.system.windows.Screen;
import capuchin.system.windows.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Starts and ends activities, for the app and for the person who holds the phone. */
public final class Activities {
  /** The activity in front: the app's class, or the action that another app was started with. */
  public record Front(String name, boolean foreign) {}

  private static final int MAX_NOTED_STARTS = 4;

  /** A service that the person has switched on is connected before they are back in the app. */
  private static final Duration STAY_IN_SETTINGS = Duration.ofMillis(50);

  final Tasks tasks = new Tasks();
  final Lifecycles lifecycles;
  private final InstalledApp installed;
  private final Components components;
  private final Permissions permissions;
  private final Windows windows;
  private final Timers timers;
  private final Function<Intent, Answer> otherApps;
  private ActivityRecord cover;
  private List<String> barred = List.of();
  private String lastBarred = "";
  private Predicate<Intent> mayStart = intent -> true;
  private final List<Intent> starts = new ArrayList<>();

  public Activities(
      InstalledApp installed,
      Components components,
      Permissions permissions,
      AppThreadProxy app,
      Timers timers,
      Windows windows,
      Function<Intent, Answer> otherApps) {
    this.otherApps = otherApps;
    this.installed = installed;
    this.components = components;
    this.permissions = permissions;
    this.windows = windows;
    this.timers = timers;
    lifecycles = new Lifecycles(tasks, installed, app, windows, timers);
  }

  /** From now on, a start of one of these classes is noted and goes no further. */
  public void bar(List<String> classes) {
    barred = classes;
  }

  /** From now on, one of the app's activities starts only if {@code controller} agrees. */
  public void askBeforeStarts(Predicate<Intent> controller) {
    mayStart = controller;
  }

  /** The one that was to be started since the last call, or the empty string. */
  public String drainBarred() {
    String name = lastBarred;
    lastBarred = "";
    return name;
  }

  /** The intents by which one of the app's activities has started another since the last call. */
  public List<Intent> drainStarts() {
    List<Intent> all = List.copyOf(starts);
    starts.clear();
    return all;
  }

  /** Empty when the launcher is in front. */
  public Optional<Front> front() {
    return Optional.ofNullable(tasks.top())
        .map(
            top ->
                new Front(
                    top.foreign
                        ? String.valueOf(top.intent.getAction())
                        : top.component().getClassName(),
                    top.foreign));
  }

  /** Null when the launcher is in front. */
  public IBinder frontToken() {
    return tasks.top() == null ? null : tasks.top().token;
  }

  /** Opens the phone's assistant over the app, if that is in front. Returns whether it was. */
  public boolean cover() {
    ActivityRecord top = tasks.top();
    if (top == null || top.foreign) {
      return false;
    }
    Intent intent = new Intent(Intent.ACTION_ASSIST);
    cover = new ActivityRecord(OtherApps.resolve(intent, null, "").activityInfo, intent, true);
    cover.translucent = true;
    cover.task = top.task;
    top.task.activities.add(cover);
    lifecycles.update();
    return true;
  }

  public void uncover() {
    tasks.cancel(cover);
    lifecycles.update();
  }

  /** Taps the launcher's icon for {@code name}. Returns whether there is such an activity. */
  public boolean launch(ComponentName name) {
    tasks.showLauncher();
    Intent intent =
        Intent.makeMainActivity(name)
            .addFlags(Intent.FLAG_ACTIVITY_NEW_TASK | Intent.FLAG_ACTIVITY_RESET_TASK_IF_NEEDED);
    return ActivityManager.isStartResultSuccessful(start(intent, null, null, null, -1));
  }

  public void pressHome() {
    tasks.showLauncher();
    lifecycles.update();
  }

  /** Does what the other app in front is for, or backs out of it. */
  public void answerOtherApp(boolean accept) {
    ActivityRecord top = tasks.top();
    if (top == null || !top.foreign) {
      return;
    }
    PermissionDialog dialog = PermissionDialog.of(top.intent, permissions);
    if (dialog != null) {
      tasks.finish(top, Activity.RESULT_OK, dialog.answer(accept));
    } else if (accept) {
      Answer result = otherApps.apply(top.intent);
      Runnable leave = () -> tasks.finish(top, result.resultCode(), Parcels.copy(result.data()));
      if (Access.onScreen(top.intent.getAction()).isEmpty()) {
        leave.run();
      } else {
        timers.after(
            STAY_IN_SETTINGS,
            () -> {
              leave.run();
              lifecycles.update();
            });
      }
    } else {
      tasks.cancel(top);
    }
    lifecycles.update();
  }

  public void configure(Screen.Settings settings) {
    lifecycles.setScreen(windows.screen().with(settings));
    lifecycles.update();
  }

  /** For an app that has no process. */
  public void forgetAll() {
    tasks.activities().forEach(lifecycles::remove);
  }

  public void processDied() {
    lifecycles.processDied();
  }

  /** Returns one of {@code ActivityManager.START_*}. */
  public int start(Intent intent, String type, IBinder caller, String who, int requestCode) {
    int outcome = place(Parcels.copy(intent), type, tasks.find(caller), who, requestCode);
    lifecycles.update();
    PermissionDialog dialog = PermissionDialog.of(intent, permissions);
    if (dialog != null && !dialog.hasQuestion()) {
      answerOtherApp(false);
    }
    return outcome;
  }

  /** Builds a stack of activities, of which only the top one is created. */
  public int startAll(Intent[] intents, String[] types, IBinder caller) {
    int outcome = ActivityManager.START_SUCCESS;
    for (int i = 0; i < intents.length && ActivityManager.isStartResultSuccessful(outcome); i++) {
      ActivityRecord source = i == 0 ? tasks.find(caller) : tasks.top();
      outcome = place(Parcels.copy(intents[i]), types[i], source, null, -1);
    }
    lifecycles.update();
    return outcome;
  }

  private int place(
      Intent intent, String type, ActivityRecord source, String who, int requestCode) {
    ActivityRecord activity = resolve(intent, type);
    if (activity == null) {
      return intent.getComponent() == null
          ? ActivityManager.START_INTENT_NOT_RESOLVED
          : ActivityManager.START_CLASS_NOT_FOUND;
    }
    if (!activity.foreign && barred.contains(activity.component().getClassName())) {
      lastBarred = activity.component().getClassName();
      return ActivityManager.START_SUCCESS;
    }
    if (!activity.foreign && !mayStart.test(intent)) {
      return ActivityManager.START_SUCCESS;
    }
    if (!activity.foreign && source != null && starts.size() < MAX_NOTED_STARTS) {
      starts.add(Parcels.copy(intent));
    }
    if (source != null && requestCode >= 0 && !source.finishing) {
      activity.resultTarget = new ActivityRecord.ResultTarget(source, who, requestCode);
    }
    int outcome = new ActivityStarter(tasks).start(activity, source);
    if (activity.task != null) {
      windows.addActivity(activity.token);
    }
    return outcome;
  }

  private ActivityRecord resolve(Intent intent, String type) {
    List<ResolveInfo> own =
        components.resolve(
            Components.Kind.ACTIVITY,
            intent,
            type,
            PackageManager.MATCH_DEFAULT_ONLY | PackageManager.GET_META_DATA);
    own.removeIf(found -> !found.activityInfo.exported && components.needsExport(intent));
    ResolveInfo other = OtherApps.resolve(intent, type, components.app().packageName());
    // Given the choice, the person picks the app under test, except for web pages and sharing.
    if (!own.isEmpty() && (other == null || !OtherApps.isUsuallyTheirs(intent))) {
      ActivityInfo info = own.getFirst().activityInfo;
      intent.setComponent(new ComponentName(info.packageName, info.name));
      ActivityRecord activity = new ActivityRecord(info, intent, false);
      activity.translucent = installed.isTranslucent(info);
      return activity;
    }
    if (other == null) {
      return null;
    }
    if (!other.activityInfo.exported) {
      throw Refusal.of(
          new SecurityException(
              "Permission Denial: starting "
                  + intent
                  + " not exported from uid "
                  + other.activityInfo.applicationInfo.uid));
    }
    ActivityRecord activity = new ActivityRecord(other.activityInfo, intent, true);
    activity.translucent = PackageManager.ACTION_REQUEST_PERMISSIONS.equals(intent.getAction());
    return activity;
  }
}
