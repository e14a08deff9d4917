package capuchin.system.services.network;

import android.Manifest;
import android.content.Intent;
import android.net.DhcpInfo;
import android.net.wifi.IWifiManager;
import android.net.wifi.SupplicantState;
import android.net.wifi.WifiInfo;
import android.net.wifi.WifiManager;
import android.os.Build;
import android.os.Bundle;
import android.os.IBinder;
import android.os.WorkSource;
import capuchin.system.binder.ByName;
import capuchin.system.components.CoreServices;
import java.time.Duration;
import java.util.BitSet;

/** The Wi-Fi service. Wi-Fi starts switched on, and a scan finds nothing. */
@SuppressWarnings("deprecation") // Apps still ask for WifiInfo and DhcpInfo.
public final class WifiService extends IWifiManager.Default {
  /** The bits of plain Wi-Fi and of Wi-Fi Direct. */
  private static final long FEATURES = 0b1001;

  private static final Duration SCAN_TIME = Duration.ofSeconds(3);
  private static final int SIGNAL_LEVELS = 5;

  private final CoreServices core;
  private final ActiveNetwork connection;
  private int state = WifiManager.WIFI_STATE_ENABLED;

  public WifiService(CoreServices core, ActiveNetwork connection) {
    this.core = core;
    this.connection = connection;
  }

  /** The sticky broadcast that tells a change of state. */
  public static Intent announcement(int previous, int state) {
    return new Intent(WifiManager.WIFI_STATE_CHANGED_ACTION)
        .addFlags(Intent.FLAG_RECEIVER_REGISTERED_ONLY)
        .putExtra(WifiManager.EXTRA_PREVIOUS_WIFI_STATE, previous)
        .putExtra(WifiManager.EXTRA_WIFI_STATE, state);
  }

  @Override
  public int getWifiEnabledState() {
    enforce(Manifest.permission.ACCESS_WIFI_STATE);
    return state;
  }

  /** Only an app from before Android 10 may, and not while that would cut the connection. */
  @Override
  public boolean setWifiEnabled(String caller, boolean enable) {
    enforce(Manifest.permission.CHANGE_WIFI_STATE);
    if (core.components().app().targetSdk() >= Build.VERSION_CODES.Q
        || connection.isWifi() && !enable) {
      return false;
    }
    int previous = state;
    state = enable ? WifiManager.WIFI_STATE_ENABLED : WifiManager.WIFI_STATE_DISABLED;
    if (state != previous) {
      core.broadcasts().sendSticky(announcement(previous, state));
    }
    return true;
  }

  @Override
  public WifiInfo getConnectionInfo(String caller, String tag) {
    enforce(Manifest.permission.ACCESS_WIFI_STATE);
    WifiInfo info = new WifiInfo();
    info.setSupplicantState(
        connection.isWifi() ? SupplicantState.COMPLETED : SupplicantState.DISCONNECTED);
    if (connection.isWifi()) {
      info.setBSSID(WifiInfo.DEFAULT_MAC_ADDRESS);
      info.setRssi(ActiveNetwork.SIGNAL_DBM);
    }
    return info;
  }

  @Override
  public DhcpInfo getDhcpInfo(String caller) {
    enforce(Manifest.permission.ACCESS_WIFI_STATE);
    return new DhcpInfo();
  }

  @Override
  public int getWifiApEnabledState() {
    return WifiManager.WIFI_AP_STATE_DISABLED;
  }

  @Override
  public boolean startScan(String caller, String tag) {
    enforce(Manifest.permission.CHANGE_WIFI_STATE);
    Intent done =
        new Intent(WifiManager.SCAN_RESULTS_AVAILABLE_ACTION)
            .putExtra(WifiManager.EXTRA_RESULTS_UPDATED, true);
    core.timers().after(SCAN_TIME, () -> core.broadcasts().send(done));
    return true;
  }

  @Override
  public int calculateSignalLevel(int rssi) {
    return WifiManager.calculateSignalLevel(rssi, SIGNAL_LEVELS);
  }

  @Override
  public boolean acquireWifiLock(
      IBinder lock, int type, String tag, WorkSource source, String caller, Bundle extras) {
    enforce(Manifest.permission.WAKE_LOCK);
    return true;
  }

  @ByName(until = 35)
  public long getSupportedFeatures() {
    return FEATURES;
  }

  @ByName(since = 36)
  public boolean isFeatureSupported(int feature) {
    return BitSet.valueOf(new long[] {FEATURES}).get(feature);
  }

  @ByName
  public void acquireMulticastLock() {
    enforce(Manifest.permission.CHANGE_WIFI_MULTICAST_STATE);
  }

  private void enforce(String permission) {
    core.permissions().enforce("WifiService", permission);
  }
}
