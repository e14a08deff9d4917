package capuchin.system.services.network;

import android.content.Intent;
import android.net.ConnectivityManager;
import android.net.LinkProperties;
import android.net.Network;
import android.net.NetworkCapabilities;
import android.net.NetworkInfo;

/** The phone's one network, Wi-Fi. It is in range only when the app may use the host's network. */
@SuppressWarnings("deprecation") // Apps still ask for NetworkInfo.
public record Connection(boolean isUp) {
  static final int SIGNAL_DBM = -55;
  private static final int NETWORK_ID = 100;

  /** Null when offline. */
  public Network network() {
    return isUp ? new Network(NETWORK_ID) : null;
  }

  /** Whether the network is up and has all that {@code wanted} asks for. */
  public boolean satisfies(NetworkCapabilities wanted) {
    return isUp && wanted.satisfiedByNetworkCapabilities(capabilities());
  }

  /** The sticky broadcast that tells the state. */
  public Intent announcement() {
    NetworkInfo info = info(ConnectivityManager.TYPE_WIFI);
    Intent intent =
        new Intent(ConnectivityManager.CONNECTIVITY_ACTION)
            .addFlags(Intent.FLAG_RECEIVER_REGISTERED_ONLY)
            .putExtra(ConnectivityManager.EXTRA_NETWORK_INFO, info)
            .putExtra(ConnectivityManager.EXTRA_NETWORK_TYPE, info.getType());
    return isUp ? intent : intent.putExtra(ConnectivityManager.EXTRA_NO_CONNECTIVITY, true);
  }

  NetworkInfo info(int type) {
    NetworkInfo info = new NetworkInfo(type, 0, ConnectivityManager.getNetworkTypeName(type), "");
    boolean connected = isUp && type == ConnectivityManager.TYPE_WIFI;
    info.setDetailedState(
        connected ? NetworkInfo.DetailedState.CONNECTED : NetworkInfo.DetailedState.DISCONNECTED,
        null,
        null);
    info.setIsAvailable(true);
    return info;
  }

  NetworkCapabilities capabilities() {
    return new NetworkCapabilities.Builder()
        .addTransportType(NetworkCapabilities.TRANSPORT_WIFI)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_INTERNET)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_VALIDATED)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_FOREGROUND)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_NOT_METERED)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_NOT_ROAMING)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_NOT_CONGESTED)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_NOT_SUSPENDED)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_NOT_VCN_MANAGED)
        .setLinkDownstreamBandwidthKbps(100_000)
        .setLinkUpstreamBandwidthKbps(20_000)
        .setSignalStrength(SIGNAL_DBM)
        .build();
  }

  LinkProperties link() {
    LinkProperties link = new LinkProperties();
    link.setInterfaceName("wlan0");
    return link;
  }
}
