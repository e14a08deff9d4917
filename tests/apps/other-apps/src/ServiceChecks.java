package fixture.otherapps;

import android.app.usage.StorageStatsManager;
import android.content.Context;
import android.content.pm.PackageManager;
import android.credentials.CredentialManager;
import android.credentials.CredentialOption;
import android.credentials.GetCredentialException;
import android.credentials.GetCredentialRequest;
import android.credentials.GetCredentialResponse;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.net.nsd.NsdManager;
import android.net.wifi.WifiManager;
import android.net.wifi.p2p.WifiP2pDeviceList;
import android.net.wifi.p2p.WifiP2pManager;
import android.os.Bundle;
import android.os.OutcomeReceiver;
import android.os.Process;
import android.os.storage.StorageManager;
import android.view.autofill.AutofillManager;
import fixture.Checks;
import fixture.Expect;
import java.io.File;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** What the sweep of the SDK cannot see: values that must agree, and answers that come later. */
final class ServiceChecks {
  private final Context context;

  ServiceChecks(Context context) {
    this.context = context;
  }

  void featuresAgree() {
    SensorManager sensors = context.getSystemService(SensorManager.class);
    agrees(
        PackageManager.FEATURE_SENSOR_GYROSCOPE,
        sensors.getDefaultSensor(Sensor.TYPE_GYROSCOPE) != null);
    agrees(
        PackageManager.FEATURE_SENSOR_PROXIMITY,
        sensors.getDefaultSensor(Sensor.TYPE_PROXIMITY) != null);
    agrees(
        PackageManager.FEATURE_SENSOR_STEP_COUNTER,
        sensors.getDefaultSensor(Sensor.TYPE_STEP_COUNTER) != null);
    agrees(
        PackageManager.FEATURE_WIFI_DIRECT,
        context.getSystemService(WifiManager.class).isP2pSupported());
    agrees(
        PackageManager.FEATURE_AUTOFILL,
        context.getSystemService(AutofillManager.class).isAutofillSupported());
    agrees(
        PackageManager.FEATURE_LIVE_TV, context.getSystemService(Context.TV_INPUT_SERVICE) != null);
  }

  void wifiDirectAnswers() throws InterruptedException {
    WifiP2pManager direct = context.getSystemService(WifiP2pManager.class);
    BlockingQueue<WifiP2pDeviceList> peers = new LinkedBlockingQueue<>();
    direct.requestPeers(direct.initialize(context, context.getMainLooper(), null), peers::add);
    Expect.that(
        Checks.next(peers, "Wi-Fi Direct lists its peers").getDeviceList().isEmpty(),
        "no peer is near");
  }

  void discoveryCanStartAgain() throws InterruptedException {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    NsdManager.DiscoveryListener listener =
        (NsdManager.DiscoveryListener)
            Proxy.newProxyInstance(
                context.getClassLoader(),
                new Class<?>[] {NsdManager.DiscoveryListener.class},
                (self, method, arguments) -> heard.add(method.getName()));
    NsdManager discovery = context.getSystemService(NsdManager.class);
    for (int round = 0; round < 2; round++) {
      discovery.discoverServices("_ipp._tcp", NsdManager.PROTOCOL_DNS_SD, listener);
      Expect.that(
          Checks.next(heard, "discovery answers").equals("onDiscoveryStarted"), "discovery starts");
      discovery.stopServiceDiscovery(listener);
      Expect.that(
          Checks.next(heard, "discovery answers").equals("onDiscoveryStopped"), "discovery stops");
    }
  }

  void storageIsMeasured() throws Exception {
    Files.write(new File(context.getCacheDir(), "sample").toPath(), new byte[5000]);
    long cached =
        context
            .getSystemService(StorageStatsManager.class)
            .queryStatsForUid(StorageManager.UUID_DEFAULT, Process.myUid())
            .getCacheBytes();
    Expect.that(cached >= 5000, "an app may measure its own cache");
  }

  void noCredentialIsFound() throws InterruptedException {
    BlockingQueue<String> outcomes = new LinkedBlockingQueue<>();
    CredentialOption option =
        new CredentialOption.Builder("sample", new Bundle(), new Bundle()).build();
    context
        .getSystemService(CredentialManager.class)
        .getCredential(
            context,
            new GetCredentialRequest.Builder(new Bundle()).addCredentialOption(option).build(),
            null,
            Runnable::run,
            new OutcomeReceiver<GetCredentialResponse, GetCredentialException>() {
              @Override
              public void onResult(GetCredentialResponse response) {
                outcomes.add("found");
              }

              @Override
              public void onError(GetCredentialException error) {
                outcomes.add(error.getType());
              }
            });
    Expect.that(
        Checks.next(outcomes, "the credential manager answers")
            .equals(GetCredentialException.TYPE_NO_CREDENTIAL),
        "a new phone has no credentials");
  }

  private void agrees(String feature, boolean exists) {
    Expect.that(
        context.getPackageManager().hasSystemFeature(feature) == exists,
        feature + " agrees with its service");
  }
}
