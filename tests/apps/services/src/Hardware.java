package fixture.services;

import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorEventListener;
import android.hardware.SensorManager;
import android.hardware.display.DisplayManager;
import android.media.AudioFocusRequest;
import android.media.AudioManager;
import android.net.ConnectivityManager;
import android.net.Network;
import android.net.NetworkRequest;
import android.net.wifi.WifiManager;
import android.os.BatteryManager;
import android.os.Handler;
import android.os.HandlerThread;
import android.os.Looper;
import android.os.PowerManager;
import android.os.Vibrator;
import fixture.Checks;
import fixture.Expect;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

@SuppressWarnings("deprecation")
final class Hardware {
  private final Context context;
  private final Handler main = new Handler(Looper.getMainLooper());

  Hardware(Context context) {
    this.context = context;
  }

  void network() throws InterruptedException {
    ConnectivityManager networks = context.getSystemService(ConnectivityManager.class);
    Expect.that(networks.getActiveNetwork() == null, "offline, no network is active");
    Expect.that(networks.getActiveNetworkInfo() == null, "offline, there is no active info");
    Expect.that(
        !networks.getNetworkInfo(ConnectivityManager.TYPE_MOBILE).isConnected(),
        "a supported type of network has info even when it is down");
    Expect.that(
        sticky(ConnectivityManager.CONNECTIVITY_ACTION)
            .getBooleanExtra(ConnectivityManager.EXTRA_NO_CONNECTIVITY, false),
        "the sticky broadcast says that there is no connectivity");
    WifiManager wifi = context.getSystemService(WifiManager.class);
    Expect.that(wifi.getConnectionInfo().getNetworkId() == -1, "Wi-Fi is not connected");
    Expect.that(wifi.getScanResults().isEmpty(), "no access point is in range");
    Expect.that(
        context.getSystemService(DisplayManager.class).getWifiDisplayStatus().getDisplays().length
            == 0,
        "no wireless display is in range");

    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    networks.requestNetwork(
        new NetworkRequest.Builder().build(),
        new ConnectivityManager.NetworkCallback() {
          @Override
          public void onAvailable(Network network) {
            heard.add("available");
          }

          @Override
          public void onUnavailable() {
            heard.add("unavailable");
          }
        },
        1000);
    Expect.that(Checks.next(heard, "a request ends").equals("unavailable"), "it times out");
  }

  void power() {
    PowerManager power = context.getSystemService(PowerManager.class);
    PowerManager.WakeLock lock = power.newWakeLock(PowerManager.PARTIAL_WAKE_LOCK, "test:lock");
    lock.acquire();
    Expect.that(lock.isHeld() && power.isInteractive(), "the phone is awake");
    lock.release();
    int level = sticky(Intent.ACTION_BATTERY_CHANGED).getIntExtra(BatteryManager.EXTRA_LEVEL, -1);
    BatteryManager battery = context.getSystemService(BatteryManager.class);
    Expect.that(
        level > 0 && level == battery.getIntProperty(BatteryManager.BATTERY_PROPERTY_CAPACITY),
        "the broadcast and the manager agree on the battery's level");
    Vibrator vibrator = context.getSystemService(Vibrator.class);
    Expect.that(vibrator.hasVibrator(), "a phone has a vibrator");
    vibrator.vibrate(100);
  }

  void sensors() throws InterruptedException {
    SensorManager sensors = context.getSystemService(SensorManager.class);
    HandlerThread thread = new HandlerThread("sensors");
    thread.start();
    BlockingQueue<Float> readings = new LinkedBlockingQueue<>();
    SensorEventListener listener =
        new SensorEventListener() {
          @Override
          public void onSensorChanged(SensorEvent event) {
            Expect.that(Thread.currentThread() == thread, "readings come on the given handler");
            readings.add(event.values[2]);
          }

          @Override
          public void onAccuracyChanged(Sensor sensor, int accuracy) {}
        };
    sensors.registerListener(
        listener,
        sensors.getDefaultSensor(Sensor.TYPE_ACCELEROMETER),
        SensorManager.SENSOR_DELAY_UI,
        new Handler(thread.getLooper()));
    Expect.that(Checks.next(readings, "a sensor reports") > 9, "a phone at rest feels gravity");
    Checks.next(readings, "a sensor goes on reporting");
    sensors.unregisterListener(listener);
    Expect.that(readings.poll(3, TimeUnit.SECONDS) == null, "unregistering ends the readings");
    Expect.that(sensors.getDefaultSensor(Sensor.TYPE_PROXIMITY) != null, "a proximity sensor");
  }

  void audio() throws InterruptedException {
    AudioManager audio = context.getSystemService(AudioManager.class);
    int max = audio.getStreamMaxVolume(AudioManager.STREAM_MUSIC);
    audio.setStreamVolume(AudioManager.STREAM_MUSIC, max + 5, 0);
    audio.adjustStreamVolume(AudioManager.STREAM_MUSIC, AudioManager.ADJUST_LOWER, 0);
    Expect.that(audio.getStreamVolume(AudioManager.STREAM_MUSIC) == max - 1, "volume is kept");
    audio.setRingerMode(AudioManager.RINGER_MODE_VIBRATE);
    Expect.that(audio.getRingerMode() == AudioManager.RINGER_MODE_VIBRATE, "the ringer is set");
    Checks.refused(
        SecurityException.class,
        "silence needs access to Do Not Disturb",
        () -> audio.setRingerMode(AudioManager.RINGER_MODE_SILENT));

    BlockingQueue<Integer> changes = new LinkedBlockingQueue<>();
    AudioFocusRequest first =
        new AudioFocusRequest.Builder(AudioManager.AUDIOFOCUS_GAIN)
            .setOnAudioFocusChangeListener(changes::add, main)
            .build();
    AudioFocusRequest second =
        new AudioFocusRequest.Builder(AudioManager.AUDIOFOCUS_GAIN_TRANSIENT).build();
    Expect.that(
        audio.requestAudioFocus(first) == AudioManager.AUDIOFOCUS_REQUEST_GRANTED,
        "the focus is granted");
    audio.requestAudioFocus(second);
    audio.abandonAudioFocusRequest(second);
    Expect.that(
        Checks.next(changes, "a loss") == AudioManager.AUDIOFOCUS_LOSS_TRANSIENT
            && Checks.next(changes, "a gain") == AudioManager.AUDIOFOCUS_GAIN,
        "the focus comes back after a transient loss");
  }

  private Intent sticky(String action) {
    return context.registerReceiver(null, new IntentFilter(action));
  }
}
