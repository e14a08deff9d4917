package capuchin.system.components;

import android.app.Activity;
import android.app.ActivityManager;
import android.content.Context;
import android.content.IIntentReceiver;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ResolveInfo;
import android.content.res.CompatibilityInfo;
import android.os.Build;
import android.os.Bundle;
import android.os.Process;
import capuchin.system.binder.Parcels;
import capuchin.system.binder.Refusal;
import capuchin.system.packages.Components;
import capuchin.system.packages.OtherApps;
import capuchin.system.process.AppThreadProxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Delivers broadcasts to registered receivers and to those of the manifest. */
public final class Broadcasts {
  /** What an ordered broadcast carries from one receiver to the next. */
  public record Result(int code, String data, Bundle extras) {
    static final Result INITIAL = new Result(Activity.RESULT_OK, null, null);
  }

  private record Registration(IIntentReceiver receiver, IntentFilter filter) {}

  /** Either a registered receiver or one of the manifest. */
  private record Target(IIntentReceiver registered, ActivityInfo declared, int priority) {}

  /** A broadcast that goes to one target at a time. */
  private static final class Serial {
    Intent intent;
    boolean ordered;
    Deque<Target> targets;
    IIntentReceiver last;
    Result result;
  }

  private final Components components;
  private final AppThreadProxy app;
  private final List<Registration> registrations = new ArrayList<>();
  private final List<Intent> sticky = new ArrayList<>();

  /** The first is with a receiver that has yet to finish. */
  private final Deque<Serial> queue = new ArrayDeque<>();

  public Broadcasts(Components components, AppThreadProxy app) {
    this.components = components;
    this.app = app;
  }

  public void send(Intent intent) {
    send(intent, intent.getType(), false, null, Result.INITIAL);
  }

  /** Whether a receiver, registered or of the manifest, names the action. */
  public boolean isHeard(String action) {
    for (Registration registration : registrations) {
      if (registration.filter().hasAction(action)) {
        return true;
      }
    }
    return components.app().declaresReceiverOf(action);
  }

  /** Also keeps it for receivers that register later. */
  public void sendSticky(Intent intent) {
    sticky.removeIf(intent::filterEquals);
    sticky.add(Parcels.copy(intent));
    send(intent);
  }

  /** {@code last}, if not null, is told the result after all receivers. */
  void send(Intent sent, String type, boolean ordered, IIntentReceiver last, Result initial) {
    Intent intent = Parcels.copy(sent);
    List<Target> targets = new ArrayList<>();
    for (Registration registration : registrations) {
      if (reaches(intent, type, registration.filter())
          && targets.stream().noneMatch(target -> target.registered() == registration.receiver())) {
        targets.add(new Target(registration.receiver(), null, registration.filter().getPriority()));
      }
    }
    if (!ordered) {
      targets.forEach(target -> deliver(target.registered(), intent, initial, false, false));
      targets.clear();
    }
    if (reachesManifest(intent)) {
      for (ResolveInfo found : components.resolve(Components.Kind.RECEIVER, intent, type, 0)) {
        targets.add(new Target(null, found.activityInfo, found.priority));
      }
    }
    targets.sort(Comparator.comparingInt(target -> -target.priority()));
    Serial serial = new Serial();
    serial.intent = intent;
    serial.ordered = ordered;
    serial.targets = new ArrayDeque<>(targets);
    serial.last = last;
    serial.result =
        OtherApps.answerTo(intent)
            .map(extras -> new Result(Activity.RESULT_OK, null, extras))
            .orElse(initial);
    queue.add(serial);
    if (queue.size() == 1) {
      deliverNext();
    }
  }

  /** From target SDK 34, a receiver of an action of the app's own must say if it is exported. */
  void checkExportFlag(String caller, IntentFilter filter, int flags) {
    boolean saysExported =
        (flags & (Context.RECEIVER_EXPORTED | Context.RECEIVER_NOT_EXPORTED)) != 0;
    if (!saysExported
        && components.app().targetSdk() >= Build.VERSION_CODES.UPSIDE_DOWN_CAKE
        && hasOwnAction(filter)) {
      throw Refusal.of(
          new SecurityException(
              caller
                  + ": One of RECEIVER_EXPORTED or RECEIVER_NOT_EXPORTED should be specified when a"
                  + " receiver isn't being registered exclusively for system broadcasts"));
    }
  }

  /** Returns the first sticky intent that matches. The receiver may be null. */
  Intent register(IIntentReceiver receiver, IntentFilter filter) {
    List<Intent> matching =
        sticky.stream().filter(intent -> reaches(intent, intent.getType(), filter)).toList();
    if (receiver != null) {
      registrations.add(new Registration(receiver, new IntentFilter(filter)));
      matching.forEach(intent -> deliver(receiver, intent, Result.INITIAL, false, true));
    }
    return matching.isEmpty() ? null : Parcels.copy(matching.getFirst());
  }

  void unregister(IIntentReceiver receiver) {
    registrations.removeIf(registration -> registration.receiver() == receiver);
  }

  void finished(Result result, boolean abort) {
    Serial current = queue.peek();
    if (current == null) {
      return;
    }
    if (current.ordered) {
      current.result = result;
      if (abort) {
        current.targets.clear();
      }
    }
    deliverNext();
  }

  public void processDied() {
    registrations.clear();
    queue.clear();
  }

  private void deliverNext() {
    while (!queue.isEmpty()) {
      Serial current = queue.peek();
      Target target = current.targets.poll();
      if (target == null) {
        queue.remove();
        if (current.last != null) {
          deliver(current.last, current.intent, current.result, false, false);
        }
      } else if (target.declared() != null) {
        deliverToManifest(target.declared(), current);
        return;
      } else if (registrations.stream().anyMatch(r -> r.receiver() == target.registered())) {
        deliver(target.registered(), current.intent, current.result, true, false);
        return;
      }
    }
  }

  /** Only an ordered delivery is answered by {@link #finished}. */
  private void deliver(
      IIntentReceiver receiver, Intent intent, Result result, boolean ordered, boolean isSticky) {
    app.send(
        thread ->
            thread.scheduleRegisteredReceiver(
                receiver,
                Parcels.copy(intent),
                result.code(),
                result.data(),
                Parcels.copy(result.extras()),
                ordered,
                isSticky,
                !ordered,
                0,
                ActivityManager.PROCESS_STATE_TOP,
                Process.INVALID_UID,
                null));
  }

  private void deliverToManifest(ActivityInfo receiver, Serial serial) {
    Intent intent = Parcels.copy(serial.intent).setComponent(receiver.getComponentName());
    Result result = serial.result;
    app.send(
        thread ->
            thread.scheduleReceiver(
                intent,
                receiver,
                CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO,
                result.code(),
                result.data(),
                Parcels.copy(result.extras()),
                serial.ordered,
                false,
                0,
                ActivityManager.PROCESS_STATE_TOP,
                Process.INVALID_UID,
                null));
  }

  private static boolean hasOwnAction(IntentFilter filter) {
    return IntStream.range(0, filter.countActions())
        .mapToObj(filter::getAction)
        .anyMatch(action -> !action.matches("(com\\.)?android\\..*"));
  }

  private boolean reaches(Intent intent, String type, IntentFilter filter) {
    return intent.getComponent() == null
        && (intent.getPackage() == null
            || intent.getPackage().equals(components.app().packageName()))
        && filter.match(
                intent.getAction(),
                type,
                intent.getScheme(),
                intent.getData(),
                intent.getCategories(),
                "capuchin")
            >= 0;
  }

  /** Since Android 8, an implicit broadcast does not reach the manifest's receivers. */
  private boolean reachesManifest(Intent intent) {
    return (intent.getFlags() & Intent.FLAG_RECEIVER_REGISTERED_ONLY) == 0
        && (intent.getComponent() != null
            || intent.getPackage() != null
            || (intent.getFlags() & Intent.FLAG_RECEIVER_INCLUDE_BACKGROUND) != 0
            || components.app().targetSdk() < Build.VERSION_CODES.O);
  }
}
