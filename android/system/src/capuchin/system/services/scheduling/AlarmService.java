package capuchin.system.services.scheduling;

import android.Manifest;
import android.app.AlarmManager;
import android.app.IAlarmCompleteListener;
import android.app.IAlarmListener;
import android.app.IAlarmManager;
import android.app.PendingIntent;
import android.content.Intent;
import android.os.Build;
import android.os.WorkSource;
import capuchin.jvm.VirtualClock;
import capuchin.system.binder.Refusal;
import capuchin.system.components.CoreServices;
import capuchin.system.components.PendingIntents;
import capuchin.system.packages.Access;
import capuchin.system.packages.SpecialAccess;
import capuchin.system.process.Timers;
import capuchin.system.services.Callbacks;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Alarms on virtual time. An inexact one goes off at the start of its window. */
public final class AlarmService extends IAlarmManager.Default {
  private static final long SOONEST_MILLIS = 5_000;
  private static final long SHORTEST_INTERVAL_MILLIS = 60_000;
  private static final long FURTHEST_MILLIS = Duration.ofDays(100 * 365).toMillis();
  private static final int MAX_ALARMS = 500;

  private record Alarm(Timers.Timer timer, AlarmManager.AlarmClockInfo clock) {}

  private final CoreServices core;

  /** By the pending intent or the listener that each one calls. */
  private final Map<Object, Alarm> alarms = new LinkedHashMap<>();

  public AlarmService(CoreServices core, Callbacks callbacks) {
    this.core = core;
    callbacks.onProcessDeath(
        () ->
            List.copyOf(alarms.keySet()).stream()
                .filter(IAlarmListener.class::isInstance)
                .forEach(this::cancel));
  }

  @Override
  public void set(
      String caller,
      int type,
      long time,
      long window,
      long interval,
      int flags,
      PendingIntent operation,
      IAlarmListener listener,
      String tag,
      WorkSource source,
      AlarmManager.AlarmClockInfo clock) {
    boolean exact = clock != null || window == AlarmManager.WINDOW_EXACT;
    if (exact && listener == null && !canScheduleExactAlarms(caller)) {
      throw Refusal.of(
          new SecurityException(
              "Caller "
                  + caller
                  + " needs to hold android.permission.SCHEDULE_EXACT_ALARM or"
                  + " android.permission.USE_EXACT_ALARM to set exact alarms."));
    }
    Object target = operation != null ? operation : listener;
    if (target == null) {
      return;
    }
    if (type < AlarmManager.RTC_WAKEUP || type > AlarmManager.ELAPSED_REALTIME) {
      throw Refusal.of(new IllegalArgumentException("Invalid alarm type " + type));
    }
    if (alarms.size() >= MAX_ALARMS) {
      throw Refusal.of(new IllegalStateException("Maximum limit of concurrent alarms 500 reached"));
    }
    long now = type <= AlarmManager.RTC ? VirtualClock.wallMillis() : VirtualClock.uptimeMillis();
    cancel(target);
    schedule(
        target,
        Math.clamp(time - now, SOONEST_MILLIS, FURTHEST_MILLIS),
        interval > 0 ? Math.clamp(interval, SHORTEST_INTERVAL_MILLIS, FURTHEST_MILLIS) : 0,
        clock);
  }

  @Override
  public void remove(PendingIntent operation, IAlarmListener listener) {
    cancel(operation != null ? operation : listener);
  }

  @Override
  public void removeAll(String caller) {
    List.copyOf(alarms.keySet()).forEach(this::cancel);
  }

  @Override
  public AlarmManager.AlarmClockInfo getNextAlarmClock(int user) {
    return alarms.values().stream()
        .map(Alarm::clock)
        .filter(Objects::nonNull)
        .min(Comparator.comparingLong(AlarmManager.AlarmClockInfo::getTriggerTime))
        .orElse(null);
  }

  @Override
  public boolean canScheduleExactAlarms(String caller) {
    int target = core.components().app().targetSdk();
    SpecialAccess access = core.permissions().special();
    return target < Build.VERSION_CODES.S
        || access.has(Access.EXACT_ALARMS)
        || access.has(Access.UNRESTRICTED_BATTERY)
        || target >= Build.VERSION_CODES.TIRAMISU
            && core.permissions().holds(Manifest.permission.USE_EXACT_ALARM);
  }

  private void schedule(
      Object target, long delay, long interval, AlarmManager.AlarmClockInfo clock) {
    Runnable goOff =
        () -> {
          alarms.remove(target);
          if (deliver(target) && interval > 0) {
            schedule(target, interval, interval, null);
          }
        };
    alarms.put(target, new Alarm(core.timers().after(Duration.ofMillis(delay), goOff), clock));
  }

  /** Returns false when the pending intent has been cancelled. */
  private boolean deliver(Object target) {
    if (target instanceof IAlarmListener listener) {
      core.link().send(unused -> listener.doAlarm(new IAlarmCompleteListener.Default()));
      return true;
    }
    return PendingIntents.send(
        (PendingIntent) target, new Intent().putExtra(Intent.EXTRA_ALARM_COUNT, 1));
  }

  private void cancel(Object target) {
    Alarm alarm = alarms.remove(target);
    if (alarm != null) {
      core.timers().cancel(alarm.timer());
    }
  }
}
