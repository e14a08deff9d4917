package capuchin.system.services.network;

import android.content.Intent;
import android.net.ConnectivityManager;
import android.net.NetworkInfo;
import android.net.wifi.WifiInfo;
import android.net.wifi.p2p.IWifiP2pManager;
import android.net.wifi.p2p.WifiP2pDevice;
import android.net.wifi.p2p.WifiP2pDeviceList;
import android.net.wifi.p2p.WifiP2pInfo;
import android.net.wifi.p2p.WifiP2pManager;
import android.os.Build;
import android.os.Bundle;
import android.os.IBinder;
import android.os.IMessenger;
import android.os.Message;
import android.os.Messenger;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.components.CoreServices;
import capuchin.system.services.Callbacks;

/** The Wi-Fi Direct service. It is on, and no peer is near. Its calls are messages. */
@SuppressWarnings("deprecation") // NetworkInfo is part of its answers.
public final class WifiDirectService extends IWifiP2pManager.Default {
  /** A request that asks for an action is followed by its failure, and that by its success. */
  private static final int FAILED = 1;

  private static final int SUCCEEDED = 2;

  private final Callbacks callbacks;
  private boolean discovering;

  public WifiDirectService(CoreServices core, Callbacks callbacks) {
    this.callbacks = callbacks;
    core.broadcasts()
        .sendSticky(
            new Intent(WifiP2pManager.WIFI_P2P_STATE_CHANGED_ACTION)
                .addFlags(Intent.FLAG_RECEIVER_REGISTERED_ONLY)
                .putExtra(WifiP2pManager.EXTRA_WIFI_STATE, WifiP2pManager.WIFI_P2P_STATE_ENABLED));
  }

  @Override
  public Messenger getMessenger(IBinder client, String caller, Bundle extras) {
    return new Messenger(
        new IMessenger.Stub() {
          @Override
          public void send(Message request) {
            Message reply = replyTo(request.what);
            Messenger sender = request.replyTo;
            reply.arg2 = request.arg2;
            callbacks.post(() -> sender.send(reply));
          }
        });
  }

  private Message replyTo(int request) {
    return switch (request) {
      case WifiP2pManager.REQUEST_PEERS -> message(request + 1, 0, new WifiP2pDeviceList());
      case WifiP2pManager.REQUEST_CONNECTION_INFO -> message(request + 1, 0, new WifiP2pInfo());
      case WifiP2pManager.REQUEST_GROUP_INFO -> message(request + 1, 0, null);
      case WifiP2pManager.REQUEST_P2P_STATE ->
          message(request + 1, WifiP2pManager.WIFI_P2P_STATE_ENABLED, null);
      case WifiP2pManager.REQUEST_DISCOVERY_STATE ->
          message(
              request + 1,
              discovering
                  ? WifiP2pManager.WIFI_P2P_DISCOVERY_STARTED
                  : WifiP2pManager.WIFI_P2P_DISCOVERY_STOPPED,
              null);
      case WifiP2pManager.REQUEST_NETWORK_INFO ->
          message(
              request + 1,
              0,
              new NetworkInfo(ConnectivityManager.TYPE_WIFI_P2P, 0, "WIFI_P2P", ""));
      case WifiP2pManager.REQUEST_DEVICE_INFO -> message(request + 1, 0, thisPhone());
      case WifiP2pManager.UPDATE_CHANNEL_INFO -> message(request, 0, null);
      case WifiP2pManager.DISCOVER_PEERS,
          WifiP2pManager.DISCOVER_SERVICES,
          WifiP2pManager.STOP_DISCOVERY -> {
        discovering = request != WifiP2pManager.STOP_DISCOVERY;
        yield message(request + SUCCEEDED, 0, null);
      }
      case WifiP2pManager.CONNECT, WifiP2pManager.CREATE_GROUP -> {
        Limits.record(LimitKind.WIFI_DIRECT_GROUP);
        yield message(request + FAILED, WifiP2pManager.ERROR, null);
      }
      case WifiP2pManager.CANCEL_CONNECT, WifiP2pManager.REMOVE_GROUP ->
          message(request + FAILED, WifiP2pManager.BUSY, null);
      case WifiP2pManager.ADD_EXTERNAL_APPROVER,
          WifiP2pManager.REQUEST_PERSISTENT_GROUP_INFO,
          WifiP2pManager.REQUEST_ONGOING_PEER_CONFIG ->
          message(request + 1, 0, null);
      default -> message(request + SUCCEEDED, 0, null);
    };
  }

  private static WifiP2pDevice thisPhone() {
    WifiP2pDevice device = new WifiP2pDevice();
    device.deviceName = Build.MODEL;
    device.deviceAddress = WifiInfo.DEFAULT_MAC_ADDRESS;
    device.status = WifiP2pDevice.AVAILABLE;
    return device;
  }

  private static Message message(int what, int argument, Object content) {
    return Message.obtain(null, what, argument, 0, content);
  }
}
