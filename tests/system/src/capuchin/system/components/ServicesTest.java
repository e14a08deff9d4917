package capuchin.system.components;

import static android.content.Context.BIND_AUTO_CREATE;
import static capuchin.system.packages.TestManifest.component;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import android.Manifest;
import android.app.IServiceConnection;
import android.app.Service;
import android.app.ServiceStartArgs;
import android.content.Intent;
import android.content.pm.ParceledListSlice;
import android.os.IBinder;
import capuchin.system.FrameworkCase;
import capuchin.system.packages.TestManifest;
import capuchin.system.process.Timers;
import java.util.List;
import org.junit.Test;

public final class ServicesTest extends FrameworkCase {
  private static final String CREATE = "scheduleCreateService";
  private static final String START = "scheduleServiceArgs";
  private static final String BIND = "scheduleBindService";
  private static final String UNBIND = "scheduleUnbindService";
  private static final String DESTROY = "scheduleStopService";
  private static final String CRASH = "scheduleCrash";

  private final FakeApp app = new FakeApp();
  private final Intent intent = new Intent("work").setComponent(component("Worker"));
  private final IServiceConnection client = new IServiceConnection.Default();
  private final Services services;

  public ServicesTest() {
    TestManifest manifest = new TestManifest(33).requests(Manifest.permission.FOREGROUND_SERVICE);
    manifest.service("Worker");
    services = new Services(manifest.components(), manifest.permissions(), app.proxy, new Timers());
  }

  private void assertTold(String... methods) {
    assertEquals(List.of(methods), app.drainMethods());
  }

  /** Of the service that has just been created. */
  private IBinder token() {
    return app.drain().getFirst().first(IBinder.class);
  }

  private void killInForeground(int startMode) {
    services.start(intent, null);
    IBinder token = token();
    services.noteStartMode(token, startMode);
    services.setForeground(token, true, 0);
    services.processDied();
  }

  private ServiceStartArgs restart() {
    services.restart();
    return (ServiceStartArgs)
        app.drain().getLast().first(ParceledListSlice.class).getList().getFirst();
  }

  @Test
  public void aServiceIsCreatedOnceAndStartedEachTime() {
    services.start(intent, null);
    services.start(intent, null);
    assertTold(CREATE, START, START);
    assertTrue(services.stop(intent, null));
    assertTold(DESTROY);
    assertFalse(services.stop(intent, null));
  }

  @Test
  public void anUndeclaredServiceDoesNotStart() {
    assertNull(services.start(new Intent().setComponent(component("Missing")), null));
    assertTold();
  }

  @Test
  public void stopSelfNeedsTheLatestStartId() {
    services.start(intent, null);
    services.start(intent, null);
    IBinder token = token();
    assertFalse(services.stopSelf(token, 1));
    assertTold();
    assertTrue(services.stopSelf(token, 2));
    assertTold(DESTROY);
  }

  @Test
  public void equalIntentsShareOneBindingUntilTheLastClientLeaves() {
    IServiceConnection second = new IServiceConnection.Default();
    services.bind(intent, null, client, BIND_AUTO_CREATE);
    services.bind(intent, null, second, BIND_AUTO_CREATE);
    assertTold(CREATE, BIND);
    services.unbind(client);
    assertTold();
    services.unbind(second);
    assertTold(UNBIND, DESTROY);
  }

  @Test
  public void aBindingWithoutAutoCreateWaitsForAStart() {
    services.bind(intent, null, client, 0);
    assertTold();
    services.start(intent, null);
    assertTold(CREATE, BIND, START);
  }

  @Test
  public void aBindingKeepsAStoppedServiceAlive() {
    services.start(intent, null);
    services.bind(intent, null, client, BIND_AUTO_CREATE);
    services.stop(intent, null);
    assertTold(CREATE, START, BIND);
    services.unbind(client);
    assertTold(UNBIND, DESTROY);
  }

  @Test
  public void stoppingBeforeThePromisedStartForegroundCrashesTheApp() {
    services.startInForeground(intent, null);
    services.stopSelf(token(), -1);
    assertTold(CRASH, DESTROY);
  }

  @Test
  public void stoppingAfterStartForegroundDoesNot() {
    services.startInForeground(intent, null);
    IBinder token = token();
    services.setForeground(token, true, 0);
    services.stopSelf(token, -1);
    assertTold(DESTROY);
  }

  @Test
  public void aStickyServiceRestartsWithANullIntent() {
    killInForeground(Service.START_STICKY);
    assertNull(restart().args);
  }

  @Test
  public void aRedeliveringServiceRestartsWithItsLastIntent() {
    killInForeground(Service.START_REDELIVER_INTENT);
    ServiceStartArgs start = restart();
    assertEquals("work", start.args.getAction());
    assertEquals(Service.START_FLAG_REDELIVERY, start.flags);
  }

  @Test
  public void aServiceThatIsNotStickyOrWasForceStoppedDoesNotRestart() {
    killInForeground(Service.START_NOT_STICKY);
    services.restart();
    assertTold();

    killInForeground(Service.START_STICKY);
    services.cancelRestarts();
    services.restart();
    assertTold();
  }
}
