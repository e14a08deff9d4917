package fixture.serviceonly;

import android.app.Service;
import android.content.Intent;
import android.os.IBinder;
import fixture.Bug;

/** The app has no activity, and the bug is in the start of its service. */
public final class SyncService extends Service {
  @Override
  public int onStartCommand(Intent intent, int flags, int startId) {
    Bug.reach("service-only");
    return START_NOT_STICKY;
  }

  @Override
  public IBinder onBind(Intent intent) {
    return null;
  }
}
