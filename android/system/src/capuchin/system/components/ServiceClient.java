package capuchin.system.components;

import android.app.IServiceConnection;
import android.content.ComponentName;
import android.os.IBinder;
import android.os.RemoteException;
import capuchin.system.binder.ByName;

/** The system's own connection to one of the app's services. */
public final class ServiceClient extends IServiceConnection.Default {
  /** The binder is null if the service has none, or has gone. */
  public interface Listener {
    void connected(ComponentName name, IBinder binder) throws RemoteException;
  }

  private final Listener listener;

  public ServiceClient(Listener listener) {
    this.listener = listener;
  }

  @ByName
  public void connected(ComponentName name, IBinder service) throws RemoteException {
    listener.connected(name, service);
  }
}
