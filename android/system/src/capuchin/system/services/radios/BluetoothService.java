package capuchin.system.services.radios;

import android.Manifest;
import android.bluetooth.BluetoothAdapter;
import android.bluetooth.IBluetoothManager;
import android.bluetooth.IBluetoothManagerCallback;
import android.content.AttributionSource;
import android.os.Build;
import android.os.IBinder;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.components.CoreServices;

/** A Bluetooth adapter that is switched off, and stays so. */
public final class BluetoothService extends IBluetoothManager.Default {
  private final CoreServices core;

  public BluetoothService(CoreServices core) {
    this.core = core;
  }

  /** Null says that the adapter is off. */
  @Override
  public IBinder registerAdapter(IBluetoothManagerCallback callback) {
    return null;
  }

  @Override
  public int getState() {
    return BluetoothAdapter.STATE_OFF;
  }

  @Override
  public String getName(AttributionSource caller) {
    enforceConnect("getName");
    return Build.MODEL;
  }

  @Override
  public String getAddress(AttributionSource caller) {
    enforceConnect("getAddress");
    return BluetoothAdapter.DEFAULT_MAC_ADDRESS;
  }

  @Override
  public boolean enable(AttributionSource caller) {
    enforceConnect("enable");
    if (core.components().app().targetSdk() < Build.VERSION_CODES.TIRAMISU) {
      Limits.record(LimitKind.BLUETOOTH);
    }
    return false;
  }

  private void enforceConnect(String operation) {
    if (core.components().app().targetSdk() >= Build.VERSION_CODES.S) {
      core.permissions().enforce(operation, Manifest.permission.BLUETOOTH_CONNECT);
    }
  }
}
