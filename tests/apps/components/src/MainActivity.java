package fixture.components;

import android.app.Activity;
import android.app.PendingIntent;
import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.ServiceConnection;
import android.database.ContentObserver;
import android.net.Uri;
import android.os.Bundle;
import android.os.IBinder;
import fixture.Column;
import fixture.Trace;

/** Checks services, broadcasts, pending intents and content observers. */
public final class MainActivity extends Activity implements ServiceConnection {
  private static final Uri NOTES = Uri.parse("content://settings/notes");

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Walk", view -> walk());
  }

  @Override
  public void onServiceConnected(ComponentName name, IBinder binder) {
    Trace.add("connected " + (binder != null));
  }

  @Override
  public void onServiceDisconnected(ComponentName name) {
    Trace.add("disconnected");
  }

  private void walk() {
    Intent service = new Intent(this, TracedService.class).putExtra("word", "one");
    Intent ping = new Intent("fixture.PING").setPackage(getPackageName());
    registerReceiver(
        new TracedReceiver("registered"), new IntentFilter("fixture.PING"), RECEIVER_NOT_EXPORTED);
    getContentResolver()
        .registerContentObserver(
            NOTES,
            true,
            new ContentObserver(null) {
              @Override
              public void onChange(boolean self, Uri uri) {
                Trace.add("changed " + uri.getLastPathSegment());
              }
            });
    new Trace()
        .step("a start", () -> startService(service), "create, start 1 one")
        .step("a second start", () -> startService(service), "start 2 one")
        .step("a bind", () -> bindService(service, this, BIND_AUTO_CREATE), "bind, connected true")
        .step("a stop while bound", () -> stopService(service), "")
        .step("the last unbind", () -> unbindService(this), "unbind, destroy")
        .step("a broadcast", () -> sendBroadcast(ping), "registered null, manifest null")
        .step(
            "an implicit broadcast",
            () -> sendBroadcast(new Intent("fixture.PING")),
            "registered null")
        .step(
            "an ordered broadcast",
            () -> sendOrderedBroadcast(ping, null, new TracedReceiver("last"), null, 0, "0", null),
            "manifest 0, registered 0+, last 0++")
        .step("an updated pending intent", () -> sendUpdated(service), "create, start 1 two")
        .step(
            "a change",
            () -> getContentResolver().notifyChange(Uri.withAppendedPath(NOTES, "7"), null),
            "changed 7")
        .end("components");
  }

  private void sendUpdated(Intent service) {
    PendingIntent first = PendingIntent.getService(this, 0, service, PendingIntent.FLAG_IMMUTABLE);
    PendingIntent.getService(
        this,
        0,
        new Intent(service).putExtra("word", "two"),
        PendingIntent.FLAG_IMMUTABLE | PendingIntent.FLAG_UPDATE_CURRENT);
    try {
      first.send();
    } catch (PendingIntent.CanceledException e) {
      throw new AssertionError(e);
    }
  }
}
