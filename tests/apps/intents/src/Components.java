package fixture.intents;

import android.app.Service;
import android.content.BroadcastReceiver;
import android.content.ContentProvider;
import android.content.ContentValues;
import android.content.Context;
import android.content.Intent;
import android.database.Cursor;
import android.net.Uri;
import android.os.IBinder;
import fixture.Bug;

/** Those that are no activities. */
public final class Components {
  private Components() {}

  public static final class Alarm extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
      if (intent.getAction() == null) {
        Bug.reach("receiver");
      }
    }
  }

  public static final class Sync extends Service {
    @Override
    public int onStartCommand(Intent intent, int flags, int id) {
      switch (String.valueOf(intent.getAction())) {
        case "fixture.PULL":
          Bug.reach("service");
          break;
        default:
          stopSelf();
      }
      return START_NOT_STICKY;
    }

    @Override
    public IBinder onBind(Intent intent) {
      return null;
    }
  }

  /** What a provider throws goes to its caller, and ends no app. */
  public static final class Rows extends ContentProvider {
    @Override
    public boolean onCreate() {
      return true;
    }

    @Override
    public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
      throw new IllegalArgumentException("no such table");
    }

    @Override
    public String getType(Uri uri) {
      return null;
    }

    @Override
    public Uri insert(Uri uri, ContentValues values) {
      return null;
    }

    @Override
    public int update(Uri uri, ContentValues values, String where, String[] arguments) {
      return 0;
    }

    @Override
    public int delete(Uri uri, String where, String[] arguments) {
      return 0;
    }
  }
}
