package capuchin.system.components;

import android.app.ActivityManager;
import android.app.PendingIntent;
import android.content.IIntentReceiver;
import android.content.IIntentSender;
import android.content.Intent;
import android.os.Bundle;
import android.os.IBinder;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.activities.Activities;
import capuchin.system.activities.ActivityTaskService;
import capuchin.system.binder.Parcels;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The app's pending intents. Equal requests share one. */
public final class PendingIntents {
  private static final int CREATION_FLAGS =
      PendingIntent.FLAG_NO_CREATE
          | PendingIntent.FLAG_CANCEL_CURRENT
          | PendingIntent.FLAG_UPDATE_CURRENT;

  private record Key(int kind, int requestCode, int flags, Intent.FilterComparison intent) {}

  private final Activities activities;
  private final Services services;
  private final Broadcasts broadcasts;
  private final Map<Key, Sender> senders = new HashMap<>();

  public PendingIntents(Activities activities, Services services, Broadcasts broadcasts) {
    this.activities = activities;
    this.services = services;
    this.broadcasts = broadcasts;
  }

  /** Fires a pending intent, as the system does. Returns false when it has been cancelled. */
  public static boolean send(PendingIntent pending, Intent fillIn) {
    return ((Sender) pending.getTarget()).fire(fillIn, null, null, -1, null)
        != ActivityManager.START_CANCELED;
  }

  IIntentSender obtain(int kind, int requestCode, Intent[] sent, String[] types, int flags) {
    Intent[] intents = Arrays.stream(sent).map(Parcels::copy).toArray(Intent[]::new);
    Key key =
        new Key(
            kind,
            requestCode,
            flags & ~CREATION_FLAGS,
            new Intent.FilterComparison(intents[intents.length - 1]));
    if ((flags & PendingIntent.FLAG_CANCEL_CURRENT) != 0) {
      senders.remove(key);
    }
    Sender sender = senders.get(key);
    if (sender == null && (flags & PendingIntent.FLAG_NO_CREATE) == 0) {
      sender = new Sender(key, intents, types != null ? types : new String[intents.length]);
      senders.put(key, sender);
    } else if (sender != null && (flags & PendingIntent.FLAG_UPDATE_CURRENT) != 0) {
      sender.intents = intents;
    }
    return sender;
  }

  /** The system's side of one {@code PendingIntent}. */
  final class Sender extends IIntentSender.Stub implements ActivityTaskService.ActivitySender {
    private final Key key;
    private final String[] types;
    private Intent[] intents;

    private Sender(Key key, Intent[] intents, String[] types) {
      this.key = key;
      this.intents = intents;
      this.types = types;
    }

    int kind() {
      return key.kind();
    }

    boolean isImmutable() {
      return (key.flags() & PendingIntent.FLAG_IMMUTABLE) != 0;
    }

    /** As on Android, only an intent that names both a package and a component fails this. */
    boolean isTargetedToPackage() {
      return Arrays.stream(intents)
          .allMatch(it -> it.getPackage() == null || it.getComponent() == null);
    }

    void cancel() {
      senders.remove(key, this);
    }

    @Override
    public void send(
        int code,
        Intent fillIn,
        String type,
        IBinder allowlist,
        IIntentReceiver done,
        String permission,
        Bundle options) {
      fire(fillIn, null, null, -1, done);
    }

    @Override
    public int sendFrom(IBinder caller, Intent fillIn, String who, int requestCode) {
      return fire(fillIn, caller, who, requestCode, null);
    }

    int fire(Intent fillIn, IBinder caller, String who, int requestCode, IIntentReceiver done) {
      if (senders.get(key) != this) {
        return ActivityManager.START_CANCELED;
      }
      if ((key.flags() & PendingIntent.FLAG_ONE_SHOT) != 0) {
        cancel();
      }
      int last = intents.length - 1;
      Intent[] filled = intents.clone();
      filled[last] = new Intent(intents[last]);
      if (fillIn != null && !isImmutable()) {
        filled[last].fillIn(fillIn, key.flags());
      }
      switch (key.kind()) {
        case ActivityManager.INTENT_SENDER_BROADCAST ->
            broadcasts.send(
                filled[last], types[last], done != null, done, Broadcasts.Result.INITIAL);
        case ActivityManager.INTENT_SENDER_SERVICE,
            ActivityManager.INTENT_SENDER_FOREGROUND_SERVICE ->
            services.start(filled[last], types[last]);
        case ActivityManager.INTENT_SENDER_ACTIVITY -> {
          if (last == 0) {
            activities.start(filled[0], types[0], caller, who, requestCode);
          } else {
            activities.startAll(filled, types, caller);
          }
        }
        default -> Limits.record(LimitKind.PENDING_RESULT);
      }
      return ActivityManager.START_SUCCESS;
    }
  }
}
