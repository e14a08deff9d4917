package capuchin.system.services.network;

import android.Manifest;
import android.net.ConnectivityManager;
import android.net.IConnectivityManager;
import android.net.LinkProperties;
import android.net.Network;
import android.net.NetworkCapabilities;
import android.net.NetworkInfo;
import android.net.NetworkRequest;
import android.net.ProxyInfo;
import android.os.Message;
import android.os.Messenger;
import android.os.Parcelable;
import android.os.ServiceSpecificException;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Refusal;
import capuchin.system.packages.Access;
import capuchin.system.packages.Permissions;
import capuchin.system.process.AppIdentity;
import capuchin.system.services.Callbacks;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tells the app of the phone's {@link ActiveNetwork}. */
@SuppressWarnings("deprecation") // Apps still ask for NetworkInfo.
public final class ConnectivityService extends IConnectivityManager.Default {
  private static final int MAX_REQUESTS = 100;
  private static final List<Integer> TYPES =
      List.of(
          ConnectivityManager.TYPE_MOBILE,
          ConnectivityManager.TYPE_WIFI,
          ConnectivityManager.TYPE_MOBILE_MMS,
          ConnectivityManager.TYPE_MOBILE_SUPL,
          ConnectivityManager.TYPE_MOBILE_DUN,
          ConnectivityManager.TYPE_MOBILE_HIPRI,
          ConnectivityManager.TYPE_BLUETOOTH,
          ConnectivityManager.TYPE_ETHERNET,
          ConnectivityManager.TYPE_VPN);

  /** {@code told} is the network that it last heard was available, or null. */
  private record Listener(NetworkRequest request, Messenger client, Network told) {}

  private final Permissions permissions;
  private final Callbacks callbacks;
  private final ActiveNetwork connection;
  private final Map<Integer, Listener> requests = new LinkedHashMap<>();
  private int lastRequest;

  public ConnectivityService(
      Permissions permissions, Callbacks callbacks, ActiveNetwork connection) {
    this.permissions = permissions;
    this.callbacks = callbacks;
    this.connection = connection;
    callbacks.onProcessDeath(requests::clear);
    connection.onChange(() -> requests.replaceAll((id, listener) -> update(listener)));
  }

  @Override
  public Network getActiveNetwork() {
    enforceAccess();
    return connection.network();
  }

  @Override
  public NetworkInfo getActiveNetworkInfo() {
    return getNetworkInfoForUid(connection.network(), AppIdentity.UID, false);
  }

  @Override
  public NetworkInfo getNetworkInfo(int type) {
    return isNetworkSupported(type) ? connection.info(type) : null;
  }

  @Override
  public NetworkInfo getNetworkInfoForUid(Network network, int uid, boolean ignoreBlocked) {
    return isActive(network) ? connection.info(connection.type()) : null;
  }

  @Override
  public NetworkInfo[] getAllNetworkInfo() {
    enforceAccess();
    return TYPES.stream().map(connection::info).toArray(NetworkInfo[]::new);
  }

  @Override
  public Network[] getAllNetworks() {
    return Stream.ofNullable(getActiveNetwork()).toArray(Network[]::new);
  }

  @Override
  public boolean isNetworkSupported(int type) {
    enforceAccess();
    return TYPES.contains(type);
  }

  @Override
  public LinkProperties getLinkProperties(Network network) {
    return isActive(network) ? connection.link() : null;
  }

  @Override
  public NetworkCapabilities getNetworkCapabilities(Network network, String caller, String tag) {
    return isActive(network) ? connection.capabilities() : null;
  }

  @Override
  public boolean isActiveNetworkMetered() {
    enforceAccess();
    return !connection.isWifi();
  }

  @Override
  public boolean isDefaultNetworkActive() {
    return connection.isUp();
  }

  @Override
  public int getRestrictBackgroundStatusByCaller() {
    return ConnectivityManager.RESTRICT_BACKGROUND_STATUS_DISABLED;
  }

  @Override
  public ProxyInfo getProxyForNetwork(Network network) {
    return null;
  }

  @ByName
  public NetworkRequest listenForNetwork(
      NetworkCapabilities networkCapabilities, Messenger messenger) {
    enforceAccess();
    return register(networkCapabilities, NetworkRequest.Type.LISTEN, messenger, 0);
  }

  /** The time-out is in milliseconds, despite its name. */
  @ByName
  public NetworkRequest requestNetwork(
      NetworkCapabilities networkCapabilities, int reqType, Messenger messenger, int timeoutSec) {
    NetworkRequest.Type type = NetworkRequest.Type.values()[reqType];
    if (type == NetworkRequest.Type.REQUEST) {
      if (!permissions.special().has(Access.WRITE_SETTINGS)) {
        permissions.enforce("requestNetwork", Manifest.permission.CHANGE_NETWORK_STATE);
      }
    } else {
      enforceAccess();
    }
    return register(
        networkCapabilities != null ? networkCapabilities : new NetworkCapabilities(),
        type,
        messenger,
        timeoutSec);
  }

  @Override
  public void releaseNetworkRequest(NetworkRequest request) {
    requests.remove(request.requestId);
  }

  private NetworkRequest register(
      NetworkCapabilities wanted, NetworkRequest.Type type, Messenger client, int timeoutMillis) {
    if (requests.size() >= MAX_REQUESTS) {
      throw Refusal.of(new ServiceSpecificException(ConnectivityManager.Errors.TOO_MANY_REQUESTS));
    }
    NetworkRequest request =
        new NetworkRequest(
            new NetworkCapabilities(wanted), ConnectivityManager.TYPE_NONE, ++lastRequest, type);
    requests.put(request.requestId, update(new Listener(request, client, null)));
    if (!connection.satisfies(wanted) && timeoutMillis > 0) {
      callbacks.after(
          Duration.ofMillis(timeoutMillis),
          () -> {
            Listener waiting = new Listener(request, client, null);
            if (requests.remove(request.requestId, waiting)) {
              client.send(message(ConnectivityManager.CALLBACK_UNAVAIL, request));
            }
          });
    }
    return request;
  }

  private Listener update(Listener listener) {
    NetworkRequest request = listener.request();
    if (listener.told() != null) {
      Message lost = message(ConnectivityManager.CALLBACK_LOST, request, listener.told());
      callbacks.post(() -> listener.client().send(lost));
    }
    if (!connection.satisfies(request.networkCapabilities)) {
      return new Listener(request, listener.client(), null);
    }
    Message available =
        message(
            ConnectivityManager.CALLBACK_AVAILABLE,
            request,
            connection.network(),
            connection.capabilities(),
            connection.link());
    callbacks.post(() -> listener.client().send(available));
    return new Listener(request, listener.client(), connection.network());
  }

  private static Message message(int what, Parcelable... contents) {
    Message message = Message.obtain(null, what);
    for (Parcelable content : contents) {
      message.getData().putParcelable(content.getClass().getSimpleName(), content);
    }
    return message;
  }

  private boolean isActive(Network network) {
    Network active = getActiveNetwork();
    return active != null && active.equals(network);
  }

  private void enforceAccess() {
    connection.noteQuestion();
    permissions.enforce("ConnectivityService", Manifest.permission.ACCESS_NETWORK_STATE);
  }
}
