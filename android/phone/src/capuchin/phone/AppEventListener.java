package capuchin.phone;

import android.app.IActivityController;
import android.app.Notification;
import android.content.ComponentName;
import android.content.Intent;
import android.view.accessibility.AccessibilityEvent;
import capuchin.protocol.Boot;
import capuchin.protocol.Death;
import capuchin.protocol.Response;
import java.util.ArrayList;
import java.util.List;

/**
 * Hears of the app's crashes, ANRs and toasts, on Android's threads. For every other app it lets
 * Android do as usual.
 */
final class AppEventListener extends IActivityController.Stub {
  private static final int ANR_AS_USUAL = 0;
  private static final int ANR_KILL = -1;
  private static final int SYSTEM_AS_USUAL = -1;
  private static final int MAX_TOASTS = 16;

  private final Boot boot;
  private final List<String> toasts = new ArrayList<>();
  private Death death;
  private String anrReason = "";
  private String barred = "";
  private int events;

  AppEventListener(Boot boot) {
    this.boot = boot;
  }

  /** Adds what has happened since the last call. */
  synchronized void tell(Response.Builder response) {
    if (death != null) {
      response.setDeath(death);
    }
    response
        .setBarredActivity(barred)
        .setScreen(response.getScreen().toBuilder().addAllToasts(toasts));
    death = null;
    barred = "";
    toasts.clear();
  }

  synchronized boolean hasDied() {
    return death != null;
  }

  /** It grows while the app changes its screen. */
  synchronized int events() {
    return events;
  }

  synchronized void hear(AccessibilityEvent event) {
    if (!isOurs(String.valueOf(event.getPackageName()))) {
      return;
    }
    events++;
    if (event.getEventType() == AccessibilityEvent.TYPE_NOTIFICATION_STATE_CHANGED
        && !(event.getParcelableData() instanceof Notification)
        && !event.getText().isEmpty()
        && toasts.size() < MAX_TOASTS) {
      toasts.add(String.valueOf(event.getText().get(0)));
    }
  }

  @Override
  public synchronized boolean activityStarting(Intent intent, String packageName) {
    ComponentName name = intent.getComponent();
    if (name == null
        || !isOurs(packageName)
        || !boot.getBarredActivitiesList().contains(name.getClassName())) {
      return true;
    }
    barred = name.getClassName();
    return false;
  }

  @Override
  public boolean activityResuming(String packageName) {
    return true;
  }

  /** False ends the process without a dialog. */
  @Override
  public boolean appCrashed(
      String process, int pid, String summary, String message, long time, String stack) {
    if (isOurs(process)) {
      note(
          "Native crash".equals(summary) ? Death.Kind.SIGNAL : Death.Kind.EXCEPTION,
          stack == null ? message : stack);
    }
    return !isOurs(process);
  }

  @Override
  public synchronized int appEarlyNotResponding(String process, int pid, String reason) {
    if (isOurs(process)) {
      anrReason = reason;
    }
    return ANR_AS_USUAL;
  }

  @Override
  public synchronized int appNotResponding(String process, int pid, String statistics) {
    if (!isOurs(process)) {
      return ANR_AS_USUAL;
    }
    note(Death.Kind.ANR, anrReason);
    return ANR_KILL;
  }

  @Override
  public int systemNotResponding(String message) {
    return SYSTEM_AS_USUAL;
  }

  private synchronized void note(Death.Kind kind, String text) {
    if (death == null) {
      death = Death.newBuilder().setKind(kind).setText(String.valueOf(text)).build();
    }
  }

  private boolean isOurs(String process) {
    return (process + ":").startsWith(boot.getPackageName() + ":");
  }
}
