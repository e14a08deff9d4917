package capuchin.system.services.network;

import android.content.Intent;
import android.net.ConnectivityManager;
import android.net.LinkProperties;
import android.net.Network;
import android.net.NetworkCapabilities;
import android.net.NetworkInfo;
import capuchin.jvm.Phone;
import java.util.ArrayList;
import java.util.List;

/** The network that the phone reports. Calls get through only if there are servers. */
@SuppressWarnings("deprecation") // Apps still ask for NetworkInfo.
public final class ActiveNetwork {
  public enum Kind {
    NONE,
    WIFI,
    MOBILE
  }

  static final int SIGNAL_DBM = -55;

  private final List<Runnable> listeners = new ArrayList<>();
  private Kind kind;
  private int networkId = 100;
  private boolean askedFor;
  private boolean consulted;

  public ActiveNetwork(Kind kind) {
    this.kind = kind;
    Phone.setConnected(isUp());
  }

  /** Returns whether that is a change. */
  public boolean switchTo(Kind next) {
    if (next == kind) {
      return false;
    }
    kind = next;
    Phone.setConnected(isUp());
    networkId++;
    listeners.forEach(Runnable::run);
    return true;
  }

  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  public boolean wasAskedFor() {
    return askedFor;
  }

  public boolean drainConsulted() {
    boolean was = consulted;
    consulted = false;
    return was;
  }

  void noteQuestion() {
    askedFor = true;
    consulted = true;
  }

  boolean isUp() {
    return kind != Kind.NONE;
  }

  boolean isWifi() {
    return kind == Kind.WIFI;
  }

  /** Of the network that is up; Wi-Fi when none is. */
  int type() {
    return kind == Kind.MOBILE ? ConnectivityManager.TYPE_MOBILE : ConnectivityManager.TYPE_WIFI;
  }

  /** Null when offline. */
  public Network network() {
    return isUp() ? new Network(networkId) : null;
  }

  /** Whether the network is up and has all that {@code wanted} asks for. */
  public boolean satisfies(NetworkCapabilities wanted) {
    return isUp() && wanted.satisfiedByNetworkCapabilities(capabilities());
  }

  /** The sticky broadcast that tells the state. */
  public Intent announcement() {
    NetworkInfo info = info(type());
    Intent intent =
        new Intent(ConnectivityManager.CONNECTIVITY_ACTION)
            .addFlags(Intent.FLAG_RECEIVER_REGISTERED_ONLY)
            .putExtra(ConnectivityManager.EXTRA_NETWORK_INFO, info)
            .putExtra(ConnectivityManager.EXTRA_NETWORK_TYPE, info.getType());
    return isUp() ? intent : intent.putExtra(ConnectivityManager.EXTRA_NO_CONNECTIVITY, true);
  }

  NetworkInfo info(int type) {
    NetworkInfo info = new NetworkInfo(type, 0, ConnectivityManager.getNetworkTypeName(type), "");
    boolean connected = isUp() && type == type();
    info.setDetailedState(
        connected ? NetworkInfo.DetailedState.CONNECTED : NetworkInfo.DetailedState.DISCONNECTED,
        null,
        null);
    info.setIsAvailable(true);
    return info;
  }

  NetworkCapabilities capabilities() {
    NetworkCapabilities.Builder capabilities = new NetworkCapabilities.Builder();
    if (isWifi()) {
      capabilities.addCapability(NetworkCapabilities.NET_CAPABILITY_NOT_METERED);
    }
    return capabilities
        .addTransportType(
            isWifi() ? NetworkCapabilities.TRANSPORT_WIFI : NetworkCapabilities.TRANSPORT_CELLULAR)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_INTERNET)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_VALIDATED)
        .addCapability(NetworkCapabilities.NET_CAPABILITY_FOREGROUND)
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
    link.setInterfaceName(isWifi() ? "wlan0" : "rmnet0");
    return link;
  }
}
