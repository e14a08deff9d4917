package capuchin.system.components;

import static capuchin.system.packages.TestManifest.PACKAGE;
import static capuchin.system.packages.TestManifest.component;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import android.content.Context;
import android.content.IIntentReceiver;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import capuchin.system.FrameworkCase;
import capuchin.system.packages.TestManifest;
import java.util.List;
import org.junit.Test;

public final class BroadcastsTest extends FrameworkCase {
  private static final String ACTION = "com.example.PING";
  private static final Broadcasts.Result NO_RESULT = Broadcasts.Result.INITIAL;

  private static final class Receiver extends IIntentReceiver.Default {
    final String name;

    Receiver(String name) {
      this.name = name;
    }
  }

  private final FakeApp app = new FakeApp();
  private Broadcasts broadcasts = install(34);

  /** The manifest has one receiver, "Declared", of priority 0. */
  private Broadcasts install(int targetSdk) {
    TestManifest manifest = new TestManifest(targetSdk);
    manifest.receiver("Declared", new IntentFilter(ACTION));
    return new Broadcasts(manifest.components(), app.proxy);
  }

  private Receiver register(String name, int priority) {
    IntentFilter filter = new IntentFilter(ACTION);
    filter.setPriority(priority);
    Receiver receiver = new Receiver(name);
    broadcasts.register(receiver, filter);
    return receiver;
  }

  private void sendOrdered(Receiver last) {
    broadcasts.send(new Intent(ACTION).setPackage(PACKAGE), null, true, last, NO_RESULT);
  }

  /** These, and no others, have been called since the last time. */
  private List<FakeApp.Call> assertReached(String... names) {
    List<FakeApp.Call> calls = app.drain();
    assertEquals(List.of(names), calls.stream().map(BroadcastsTest::receiverOf).toList());
    return calls;
  }

  private static String receiverOf(FakeApp.Call call) {
    Receiver registered = call.first(Receiver.class);
    return registered != null ? registered.name : call.first(ActivityInfo.class).name;
  }

  @Test
  public void fromTarget26AnImplicitBroadcastSkipsTheManifest() {
    broadcasts = install(25);
    broadcasts.send(new Intent(ACTION));
    assertReached("Declared");

    broadcasts = install(26);
    register("registered", 0);
    broadcasts.send(new Intent(ACTION));
    assertReached("registered");
  }

  @Test
  public void aBroadcastToThePackageReachesBothKindsOfReceiver() {
    register("registered", 0);
    broadcasts.send(new Intent(ACTION).setPackage(PACKAGE));
    assertReached("registered", "Declared");
  }

  @Test
  public void aBroadcastToAComponentSkipsRegisteredReceivers() {
    register("registered", 0);
    broadcasts.send(new Intent(ACTION).setComponent(component("Declared")));
    assertReached("Declared");
  }

  @Test
  public void aBroadcastToAnotherPackageReachesNobody() {
    register("registered", 0);
    broadcasts.send(new Intent(ACTION).setPackage("com.other"));
    assertReached();
  }

  @Test
  public void registeredOnlySkipsTheManifest() {
    register("registered", 0);
    broadcasts.send(
        new Intent(ACTION).setPackage(PACKAGE).addFlags(Intent.FLAG_RECEIVER_REGISTERED_ONLY));
    assertReached("registered");
  }

  @Test
  public void aReceiverWithTwoMatchingFiltersIsCalledOnce() {
    broadcasts.register(register("twice", 0), new IntentFilter(ACTION));
    broadcasts.send(new Intent(ACTION));
    assertReached("twice");
  }

  @Test
  public void anOrderedBroadcastGoesByPriorityAndCarriesItsResult() {
    register("low", -5);
    register("high", 5);
    sendOrdered(null);
    assertReached("high");
    broadcasts.finished(new Broadcasts.Result(1, "from high", null), false);
    assertEquals("from high", assertReached("Declared").getFirst().first(String.class));
    broadcasts.finished(NO_RESULT, false);
    assertReached("low");
  }

  @Test
  public void anAbortSkipsAllButTheResultReceiver() {
    register("high", 5);
    sendOrdered(new Receiver("result"));
    assertReached("high");
    broadcasts.finished(new Broadcasts.Result(1, "aborted", null), true);
    assertEquals("aborted", assertReached("result").getFirst().first(String.class));
  }

  @Test
  public void aReceiverThatUnregistersMissesItsTurn() {
    register("first", 9);
    Receiver second = register("second", 5);
    sendOrdered(null);
    broadcasts.unregister(second);
    broadcasts.finished(NO_RESULT, false);
    assertReached("first", "Declared");
  }

  @Test
  public void aLateReceiverGetsTheLatestStickyBroadcast() {
    assertNull(broadcasts.register(null, new IntentFilter(ACTION)));
    broadcasts.sendSticky(new Intent(ACTION).putExtra("level", 1));
    broadcasts.sendSticky(new Intent(ACTION).putExtra("level", 2));
    assertEquals(2, broadcasts.register(null, new IntentFilter(ACTION)).getIntExtra("level", 0));
    register("late", 0);
    assertReached("late");
  }

  @Test
  public void registrationsEndWithTheProcess() {
    register("registered", 0);
    broadcasts.processDied();
    broadcasts.send(new Intent(ACTION).setPackage(PACKAGE));
    assertReached("Declared");
  }

  @Test
  public void fromTarget34AReceiverOfOwnActionsMustSayIfItIsExported() {
    IntentFilter own = new IntentFilter(ACTION);
    assertThrows(SecurityException.class, () -> broadcasts.checkExportFlag(PACKAGE, own, 0));
    broadcasts.checkExportFlag(PACKAGE, own, Context.RECEIVER_NOT_EXPORTED);
    broadcasts.checkExportFlag(PACKAGE, new IntentFilter(Intent.ACTION_SCREEN_ON), 0);
    install(33).checkExportFlag(PACKAGE, own, 0);
  }
}
