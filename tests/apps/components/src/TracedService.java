package fixture.components;

import android.app.Service;
import android.content.Intent;
import android.os.Binder;
import android.os.IBinder;
import fixture.Trace;

/** Reports its life cycle. */
public final class TracedService extends Service {
  @Override
  public void onCreate() {
    Trace.add("create");
  }

  @Override
  public int onStartCommand(Intent intent, int flags, int id) {
    Trace.add("start " + id + " " + intent.getStringExtra("word"));
    return START_NOT_STICKY;
  }

  @Override
  public IBinder onBind(Intent intent) {
    Trace.add("bind");
    return new Binder();
  }

  @Override
  public boolean onUnbind(Intent intent) {
    Trace.add("unbind");
    return false;
  }

  @Override
  public void onDestroy() {
    Trace.add("destroy");
  }
}
