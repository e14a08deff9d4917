package capuchin.system.services.network;

import android.net.connectivity.android.net.nsd.AdvertisingRequest;
import android.net.connectivity.android.net.nsd.INsdManagerCallback;
import android.net.connectivity.android.net.nsd.INsdServiceConnector;
import android.net.nsd.DiscoveryRequest;
import android.net.nsd.INsdManager;
import capuchin.system.binder.Binders;
import capuchin.system.services.Callbacks;

/** Service discovery, on a network where nobody else offers any. */
public final class DiscoveryService extends INsdManager.Default {
  private final Callbacks callbacks;

  public DiscoveryService(Callbacks callbacks) {
    this.callbacks = callbacks;
  }

  @Override
  public INsdServiceConnector connect(INsdManagerCallback client, boolean modern) {
    return Binders.publish(INsdServiceConnector.class, new Connector(client));
  }

  /** The manager frees a listener for its next use only when it has had these answers. */
  public final class Connector extends INsdServiceConnector.Default {
    private final INsdManagerCallback client;

    Connector(INsdManagerCallback client) {
      this.client = client;
    }

    @Override
    public void registerService(int key, AdvertisingRequest request) {
      callbacks.post(() -> client.onRegisterServiceSucceeded(key, request.getServiceInfo()));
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
