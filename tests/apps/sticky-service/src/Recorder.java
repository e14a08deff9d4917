package fixture.stickyservice;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.Service;
import android.content.Intent;
import android.os.IBinder;

public final class Recorder extends Service {
  static boolean runs;
  static boolean wasRestarted;

  @Override
  public int onStartCommand(Intent intent, int flags, int id) {
    getSystemService(NotificationManager.class)
        .createNotificationChannel(
            new NotificationChannel("all", "All", NotificationManager.IMPORTANCE_LOW));
    startForeground(
        1,
        new Notification.Builder(this, "all")
            .setSmallIcon(android.R.drawable.ic_media_play)
            .build());
    getSharedPreferences("state", MODE_PRIVATE).edit().putBoolean("records", true).apply();
    runs = true;
    wasRestarted = intent == null;
    return START_STICKY;
  }

  @Override
  public IBinder onBind(Intent intent) {
    return null;
  }
}
