package capuchin.system.components;

import static android.app.ActivityManager.INTENT_SENDER_BROADCAST;
import static android.app.ActivityManager.START_CANCELED;
import static android.app.PendingIntent.FLAG_CANCEL_CURRENT;
import static android.app.PendingIntent.FLAG_IMMUTABLE;
import static android.app.PendingIntent.FLAG_MUTABLE;
import static android.app.PendingIntent.FLAG_NO_CREATE;
import static android.app.PendingIntent.FLAG_ONE_SHOT;
import static android.app.PendingIntent.FLAG_UPDATE_CURRENT;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import android.content.IIntentReceiver;
import android.content.Intent;
import android.content.IntentFilter;
import capuchin.system.FrameworkCase;
import capuchin.system.packages.TestManifest;
import org.junit.Test;

/** Pending intents for broadcasts, which need neither activities nor services. */
public final class PendingIntentsTest extends FrameworkCase {
  private final FakeApp app = new FakeApp();
  private final Broadcasts broadcasts =
      new Broadcasts(new TestManifest(33).components(), app.proxy);
  private final PendingIntents pending = new PendingIntents(null, null, broadcasts);

  public PendingIntentsTest() {
    broadcasts.register(new IIntentReceiver.Default(), new IntentFilter("ping"));
  }

  private PendingIntents.Sender obtain(int requestCode, String extra, int flags) {
    Intent[] intents = {new Intent("ping").putExtra("extra", extra)};
    return (PendingIntents.Sender)
        pending.obtain(INTENT_SENDER_BROADCAST, requestCode, intents, null, flags);
  }

  private Intent delivered(PendingIntents.Sender sender, Intent fillIn) {
    sender.fire(fillIn, null, null, -1, null);
    return app.drain().getFirst().first(Intent.class);
  }

  private String extraOf(PendingIntents.Sender sender) {
    return delivered(sender, null).getStringExtra("extra");
  }

  @Test
  public void requestCodesTellRequestsApartAndExtrasDoNot() {
    PendingIntents.Sender first = obtain(1, "old", 0);
    assertNotSame(first, obtain(2, "old", 0));
    assertSame(first, obtain(1, "new", 0));
    assertEquals("old", extraOf(first));
  }

  @Test
  public void updateCurrentReplacesTheExtras() {
    PendingIntents.Sender first = obtain(1, "old", 0);
    obtain(1, "new", FLAG_UPDATE_CURRENT);
    assertEquals("new", extraOf(first));
  }

  @Test
  public void cancelCurrentCancelsTheEarlierOne() {
    PendingIntents.Sender first = obtain(1, "old", 0);
    PendingIntents.Sender second = obtain(1, "new", FLAG_CANCEL_CURRENT);
    assertEquals(START_CANCELED, first.fire(null, null, null, -1, null));
    assertEquals("new", extraOf(second));
  }

  @Test
  public void noCreateOnlyLooksUp() {
    assertNull(obtain(1, "", FLAG_NO_CREATE));
    assertSame(obtain(1, "", 0), obtain(1, "", FLAG_NO_CREATE));
  }

  @Test
  public void aOneShotFiresOnce() {
    PendingIntents.Sender sender = obtain(1, "once", FLAG_ONE_SHOT);
    assertEquals("once", extraOf(sender));
    assertEquals(START_CANCELED, sender.fire(null, null, null, -1, null));
  }

  @Test
  public void onlyAMutableOneIsFilledIn() {
    Intent fillIn = new Intent().putExtra("added", true);
    assertTrue(delivered(obtain(1, "", FLAG_MUTABLE), fillIn).hasExtra("added"));
    assertFalse(delivered(obtain(1, "", FLAG_IMMUTABLE), fillIn).hasExtra("added"));
  }
}
