package capuchin.system.services;

import android.app.IServiceConnection;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.os.IBinder;
import android.os.RemoteException;
import capuchin.system.components.CoreServices;
import capuchin.system.components.ServiceClient;
import capuchin.system.packages.Access;
import java.time.Duration;

/** Keeps the app's services of a special access bound, from the grant on and in each process. */
public final class GrantedServices {
  /** Gets what a service's {@code onBind} returned, which may be null. */
  public interface Connection {
    void made(ComponentName name, IBinder binder) throws RemoteException;
  }

  private final CoreServices core;
  private final Callbacks callbacks;
  private final Access access;
  private final Connection connection;
  private boolean bound;

  public GrantedServices(
      CoreServices core, Callbacks callbacks, Access access, Connection connection) {
    this.core = core;
    this.callbacks = callbacks;
    this.access = access;
    this.connection = connection;
  }

  public void start() {
    core.permissions().special().onGrant(granted -> bindSoon());
    callbacks.onProcessDeath(
        () -> {
          bound = false;
          bindSoon();
        });
    bindSoon();
  }

  /** A timer outlives the process, and so runs in the next one. */
  private void bindSoon() {
    if (core.permissions().special().has(access)) {
      core.timers().after(Duration.ZERO, this::bind);
    }
  }

  private void bind() {
    if (bound) {
      return;
    }
    bound = true;
    for (ComponentName service : core.permissions().special().services(access)) {
      IServiceConnection client =
          new ServiceClient((name, binder) -> callbacks.post(() -> connection.made(name, binder)));
      Intent intent = new Intent(access.serviceAction().orElseThrow()).setComponent(service);
      core.services().bind(intent, null, client, Context.BIND_AUTO_CREATE);
    }
  }
}
