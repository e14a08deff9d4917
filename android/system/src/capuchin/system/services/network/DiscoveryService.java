package capuchin.system.services.network;

import android.net.connectivity.android.net.nsd.INsdManagerCallback;
import android.net.connectivity.android.net.nsd.INsdServiceConnector;
import android.net.nsd.DiscoveryRequest;
import android.net.nsd.INsdManager;
import capuchin.hidden.Reflect;
import capuchin.system.binder.Binders;
import capuchin.system.binder.ByName;
import capuchin.system.services.Callbacks;

/** Service discovery, on a network where nobody else offers any. */
public final class DiscoveryService extends INsdManager.Default {
  private final Callbacks callbacks;

  public DiscoveryService(Callbacks callbacks) {
    this.callbacks = callbacks;
  }

  @ByName
  public INsdServiceConnector connect(INsdManagerCallback cb) {
    return Binders.publish(INsdServiceConnector.class, new Connector(cb));
  }

  /** The manager frees a listener for its next use only when it has had these answers. */
  public final class Connector extends INsdServiceConnector.Default {
    private final INsdManagerCallback client;

    Connector(INsdManagerCallback client) {
      this.client = client;
    }

    @ByName
    public void registerService(int listenerKey, Object advertisingRequest) {
      callbacks.post(
          () ->
              client.onRegisterServiceSucceeded(
                  listenerKey, Reflect.call(advertisingRequest, "getServiceInfo")));
    }

    @Override
    public void unregisterService(int key) {
      callbacks.post(() -> client.onUnregisterServiceSucceeded(key));
    }

    @Override
    public void discoverServices(int key, DiscoveryRequest request) {
      callbacks.post(() -> client.onDiscoverServicesStarted(key, request));
    }

    @Override
    public void stopDiscovery(int key) {
      callbacks.post(() -> client.onStopDiscoverySucceeded(key));
    }

    @Override
    public void stopResolution(int key) {
      callbacks.post(() -> client.onStopResolutionSucceeded(key));
    }

    @Override
    public void unregisterServiceInfoCallback(int key) {
      callbacks.post(() -> client.onServiceInfoCallbackUnregistered(key));
    }
  }
}
