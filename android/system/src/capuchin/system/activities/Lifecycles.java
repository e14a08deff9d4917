package capuchin.system.activities;

import android.app.ActivityManager;
import android.app.servertransaction.ResumeActivityItem;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Binder;
import android.os.IBinder;
import android.util.MergedConfiguration;
import android.window.ActivityWindowInfo;
import capuchin.system.activities.ActivityRecord.State;
import capuchin.system.binder.Parcels;
import capuchin.system.packages.InstalledApp;
import capuchin.system.process.AppThreadProxy;
import capuchin.system.process.Timers;
import capuchin.system.windows.Screen;
import capuchin.system.windows.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Brings each activity to the state that its place in the tasks calls for, in Android's order: the
 * old one pauses, the new one resumes, and when that is idle the rest stop or are destroyed.
 */
final class Lifecycles {
  /** An activity that animates is never idle, so the end of its transition counts as well. */
  private static final Duration TRANSITION = Duration.ofMillis(300);

  /** Meanwhile the app handles its loss of focus, so a frame for that precedes the next launch. */
  private static final Duration PAUSE_REPORT = Duration.ofMillis(1);

  private final Tasks tasks;
  private final InstalledApp installed;
  private final AppThreadProxy app;
  private final Windows windows;
  private final Timers timers;

  /** The resumed activity, until it reports that it is idle. */
  private ActivityRecord awaitingIdle;

  private Timers.Timer transition;
  private int overrides;

  Lifecycles(
      Tasks tasks, InstalledApp installed, AppThreadProxy app, Windows windows, Timers timers) {
    this.installed = installed;
    this.timers = timers;
    this.tasks = tasks;
    this.app = app;
    this.windows = windows;
  }

  /** Takes the next steps. It is called after every change and every report from the app. */
  void update() {
    ActivityRecord top = tasks.top();
    for (ActivityRecord activity : tasks.activities()) {
      if (activity.state == State.RESUMED && activity != top) {
        pause(activity);
      }
    }
    if (tasks.activities().stream().anyMatch(activity -> activity.state == State.PAUSING)) {
      windows.dropFocus();
      return;
    }
    List<ActivityRecord> visible = tasks.visible().stream().filter(a -> !a.foreign).toList();
    // Before the turn, which would resize a covered window and so draw a frame too early.
    windows.showActivities(
        visible.reversed().stream().map(activity -> activity.token).toList(),
        top == null ? null : top.token);
    turnScreenFor(visible);
    for (ActivityRecord activity : visible) {
      show(activity, activity == top);
    }
    if (awaitingIdle == null || awaitingIdle != top) {
      awaitingIdle = null;
      windows.hideCovered();
      retireAllBut(visible);
    }
  }

  /** Updates by itself, once the report has arrived. */
  void paused(ActivityRecord activity) {
    timers.after(
        PAUSE_REPORT,
        () -> {
          if (activity.state == State.PAUSING) {
            activity.state = State.PAUSED;
            update();
          }
        });
  }

  void idle(ActivityRecord activity) {
    if (activity == awaitingIdle) {
      awaitingIdle = null;
      timers.cancel(transition);
      app.send(thread -> thread.scheduleEnterAnimationComplete(activity.token));
    }
  }

  void setScreen(Screen screen) {
    Configuration configuration = screen.configuration();
    boolean changed = configuration.diff(windows.screen().configuration()) != 0;
    // The process hears of it first, so that a window's resize finds its resources changed.
    if (changed) {
      app.transact(Transactions.configureProcess(configuration));
    }
    Set<IBinder> relaunching = new HashSet<>();
    for (ActivityRecord activity : tasks.activities()) {
      if (activity.state != State.ABSENT
          && !activity.finishing
          && !activity.handles(configuration)) {
        relaunching.add(activity.token);
      }
    }
    windows.setScreen(screen, changed, relaunching);
  }

  /** Only the activities that were stopped, and so have saved their state, can come back. */
  void processDied() {
    tasks.showLauncher();
    awaitingIdle = null;
    for (ActivityRecord activity : tasks.activities()) {
      if (activity.finishing || activity.state != State.STOPPED && activity.state != State.ABSENT) {
        remove(activity);
      }
      activity.state = State.ABSENT;
    }
    windows.showActivities(List.of(), null);
    windows.hideCovered();
  }

  void remove(ActivityRecord activity) {
    tasks.remove(activity);
    windows.removeActivity(activity.token);
  }

  private void pause(ActivityRecord activity) {
    activity.state = State.PAUSING;
    app.transact(Transactions.setTop(activity.token, false));
    app.transact(Transactions.pause(activity.token, activity.finishing, !activity.finishing));
  }

  private void show(ActivityRecord activity, boolean onTop) {
    if (activity.state == State.ABSENT) {
      launch(activity, onTop);
    } else if (needsRelaunch(activity)) {
      relaunch(activity, onTop);
    } else if (onTop || activity.state == State.STOPPED) {
      if (onTop) {
        deliverPending(activity);
      }
      if (activity.state == State.RESUMED) {
        return;
      }
      app.transact(onTop ? resumeItem(activity) : Transactions.start(activity.token));
    } else {
      return;
    }
    if (onTop && activity.state != State.RESUMED) {
      app.transact(Transactions.setTop(activity.token, true));
      awaitingIdle = activity;
      timers.cancel(transition);
      transition =
          timers.after(
              TRANSITION,
              () -> {
                idle(activity);
                update();
              });
    }
    activity.state = onTop ? State.RESUMED : State.PAUSED;
  }

  private void launch(ActivityRecord activity, boolean onTop) {
    activity.lastConfiguration = windows.screen().configuration();
    app.transact(
        Transactions.launch(
            activity.token,
            Parcels.copy(activity.intent),
            System.identityHashCode(activity),
            activity.info,
            activity.lastConfiguration,
            Configuration.EMPTY,
            activity.info.packageName,
            ActivityManager.PROCESS_STATE_TOP,
            Parcels.copy(activity.savedState),
            take(activity.results),
            take(activity.newIntents),
            true,
            new Binder(),
            new Binder(),
            new Binder(),
            new ActivityWindowInfo()),
        onTop ? resumeItem(activity) : Transactions.stayPaused(activity.token));
  }

  /** Tells the activity of a changed configuration, unless it must be made anew for it. */
  private boolean needsRelaunch(ActivityRecord activity) {
    Configuration current = windows.screen().configuration();
    if (!activity.handles(current)) {
      return true;
    }
    if (activity.lastConfiguration.diffPublicOnly(current) != 0) {
      activity.lastConfiguration = current;
      app.transact(
          Transactions.configure(activity.token, nextOverride(), new ActivityWindowInfo()));
    }
    return false;
  }

  /** An activity fills the screen, so it overrides nothing. It drops one that is not newer. */
  private Configuration nextOverride() {
    Configuration override = new Configuration();
    override.seq = ++overrides;
    return override;
  }

  private void relaunch(ActivityRecord activity, boolean onTop) {
    Configuration current = windows.screen().configuration();
    int changes = activity.lastConfiguration.diffPublicOnly(current);
    activity.lastConfiguration = current;
    app.transact(
        Transactions.relaunch(
            activity.token,
            onTop ? take(activity.results) : null,
            onTop ? take(activity.newIntents) : null,
            changes,
            new MergedConfiguration(current),
            new ActivityWindowInfo()),
        onTop ? resumeItem(activity) : Transactions.stayPaused(activity.token));
  }

  private void deliverPending(ActivityRecord activity) {
    if (!activity.results.isEmpty()) {
      app.transact(Transactions.results(activity.token, take(activity.results)));
    }
    if (!activity.newIntents.isEmpty()) {
      app.transact(Transactions.newIntents(activity.token, take(activity.newIntents), true));
    }
  }

  private void retireAllBut(List<ActivityRecord> visible) {
    for (ActivityRecord activity : tasks.activities()) {
      if (visible.contains(activity) || activity.state == State.DESTROYING) {
        continue;
      }
      if (activity.state == State.PAUSED && activity.keepsNoHistory()) {
        tasks.cancel(activity);
      }
      if (activity.finishing && activity.state == State.ABSENT) {
        remove(activity);
      } else if (activity.finishing) {
        activity.state = State.DESTROYING;
        app.transact(Transactions.destroy(activity.token, true));
      } else if (activity.state == State.PAUSED) {
        activity.state = State.STOPPED;
        app.transact(Transactions.stop(activity.token));
      }
    }
  }

  /** The screen turns with the phone, unless the activity in front insists on its own way. */
  private void turnScreenFor(List<ActivityRecord> visible) {
    Screen screen = windows.screen();
    boolean landscape =
        visible.stream()
            .filter(
                activity ->
                    !activity.translucent || ActivityInfo.isFixedOrientation(activity.orientation))
            .findFirst()
            .map(activity -> isLandscape(orientationOf(activity, screen), screen))
            .orElse(screen.landscape());
    if (landscape != screen.landscape()) {
      setScreen(screen.turned(landscape));
    }
  }

  /** From Android 16, a large screen does not turn for an app that targets it. */
  private int orientationOf(ActivityRecord activity, Screen screen) {
    return screen.isLarge() && !activity.foreign && installed.followsLargeScreens(activity.info)
        ? ActivityInfo.SCREEN_ORIENTATION_UNSPECIFIED
        : activity.orientation;
  }

  private static boolean isLandscape(int orientation, Screen screen) {
    return switch (orientation) {
      case ActivityInfo.SCREEN_ORIENTATION_LOCKED -> screen.landscape();
      case ActivityInfo.SCREEN_ORIENTATION_NOSENSOR -> false;
      default ->
          ActivityInfo.isFixedOrientation(orientation)
              ? ActivityInfo.isFixedOrientationLandscape(orientation)
              : screen.settings().heldSideways();
    };
  }

  private static ResumeActivityItem resumeItem(ActivityRecord activity) {
    return Transactions.resume(activity.token, true);
  }

  /** Empties the list. Android takes null for none. */
  private static <T> List<T> take(List<T> pending) {
    List<T> taken = pending.isEmpty() ? null : new ArrayList<>(pending);
    pending.clear();
    return taken;
  }
}
