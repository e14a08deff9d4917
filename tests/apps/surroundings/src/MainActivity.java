package fixture.surroundings;

import android.app.Activity;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.media.AudioManager;
import android.net.ConnectivityManager;
import android.net.Network;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** Each bug needs something to happen outside the app. */
public final class MainActivity extends Activity {
  private boolean pausedOnly;
  private boolean asked;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Remind me", view -> remind());
    column.button("Mute", view -> mute());
    readReminder(getIntent());
    readSharedText(getIntent());
    listen(new IntentFilter(Intent.ACTION_POWER_CONNECTED), () -> Bug.reach("power"));
    IntentFilter storage = new IntentFilter(Intent.ACTION_MEDIA_REMOVED);
    storage.addDataScheme("file");
    listen(storage, () -> Bug.reach("sd card"));
    if (state == null) {
      watchNetwork(getSystemService(ConnectivityManager.class));
    }
  }

  @Override
  protected void onPause() {
    super.onPause();
    pausedOnly = !asked;
  }

  @Override
  protected void onStop() {
    super.onStop();
    pausedOnly = false;
  }

  @Override
  protected void onResume() {
    super.onResume();
    if (pausedOnly) {
      Bug.reach("paused only");
    }
  }

  private void readReminder(Intent intent) {
    if (intent.hasExtra("reminder")) {
      Bug.reach("notification");
    }
  }

  private void readSharedText(Intent intent) {
    if (intent.hasExtra(Intent.EXTRA_TEXT)) {
      Bug.reach("shared text");
    }
  }

  private void listen(IntentFilter filter, Runnable action) {
    registerReceiver(
        new BroadcastReceiver() {
          @Override
          public void onReceive(Context context, Intent intent) {
            action.run();
          }
        },
        filter);
  }

  private static void watchNetwork(ConnectivityManager connectivity) {
    connectivity.registerDefaultNetworkCallback(
        new ConnectivityManager.NetworkCallback() {
          @Override
          public void onAvailable(Network network) {
            if (connectivity.isActiveNetworkMetered()) {
              Bug.reach("mobile data");
            }
          }
        });
  }

  private void mute() {
    try {
      getSystemService(AudioManager.class).setStreamVolume(AudioManager.STREAM_RING, 0, 0);
    } catch (SecurityException refused) {
      Bug.reach("do not disturb");
    }
  }

  private void remind() {
    NotificationManager manager = getSystemService(NotificationManager.class);
    if (!manager.areNotificationsEnabled()) {
      asked = true;
      requestPermissions(new String[] {"android.permission.POST_NOTIFICATIONS"}, 1);
      return;
    }
    manager.createNotificationChannel(
        new NotificationChannel("all", "All", NotificationManager.IMPORTANCE_DEFAULT));
    Intent intent = new Intent(this, MainActivity.class).putExtra("reminder", true);
    manager.notify(
        1,
        new Notification.Builder(this, "all")
            .setSmallIcon(android.R.drawable.star_on)
            .setContentTitle("Reminder")
            .setContentIntent(
                PendingIntent.getActivity(this, 0, intent, PendingIntent.FLAG_IMMUTABLE))
            .build());
  }
}
