package capuchin.system.packages;

import android.content.pm.FeatureInfo;
import android.content.pm.PackageManager;
import java.util.ArrayList;
import java.util.List;

/** The phone's features. Each agrees with the service or the hardware that stands for it. */
public final class Features {
  public static final int OPEN_GL_ES_VERSION = 0x30000;

  private static final List<String> NAMES =
      List.of(
          PackageManager.FEATURE_APP_WIDGETS,
          PackageManager.FEATURE_AUDIO_OUTPUT,
          PackageManager.FEATURE_AUTOFILL,
          PackageManager.FEATURE_BLUETOOTH,
          PackageManager.FEATURE_BLUETOOTH_LE,
          PackageManager.FEATURE_CAMERA,
          PackageManager.FEATURE_CAMERA_ANY,
          PackageManager.FEATURE_CAMERA_AUTOFOCUS,
          PackageManager.FEATURE_CAMERA_FLASH,
          PackageManager.FEATURE_CAMERA_FRONT,
          PackageManager.FEATURE_COMPANION_DEVICE_SETUP,
          PackageManager.FEATURE_CREDENTIALS,
          PackageManager.FEATURE_DEVICE_ADMIN,
          PackageManager.FEATURE_FAKETOUCH,
          PackageManager.FEATURE_HOME_SCREEN,
          PackageManager.FEATURE_INPUT_METHODS,
          PackageManager.FEATURE_LIVE_WALLPAPER,
          PackageManager.FEATURE_LOCATION,
          PackageManager.FEATURE_LOCATION_GPS,
          PackageManager.FEATURE_LOCATION_NETWORK,
          PackageManager.FEATURE_MICROPHONE,
          PackageManager.FEATURE_MIDI,
          PackageManager.FEATURE_PRINTING,
          PackageManager.FEATURE_RAM_NORMAL,
          PackageManager.FEATURE_SCREEN_LANDSCAPE,
          PackageManager.FEATURE_SCREEN_PORTRAIT,
          PackageManager.FEATURE_SECURE_LOCK_SCREEN,
          PackageManager.FEATURE_SENSOR_ACCELEROMETER,
          PackageManager.FEATURE_SENSOR_BAROMETER,
          PackageManager.FEATURE_SENSOR_COMPASS,
          PackageManager.FEATURE_SENSOR_GYROSCOPE,
          PackageManager.FEATURE_SENSOR_LIGHT,
          PackageManager.FEATURE_SENSOR_PROXIMITY,
          PackageManager.FEATURE_TELECOM,
          PackageManager.FEATURE_TELEPHONY,
          PackageManager.FEATURE_TELEPHONY_CALLING,
          PackageManager.FEATURE_TELEPHONY_DATA,
          PackageManager.FEATURE_TELEPHONY_GSM,
          PackageManager.FEATURE_TELEPHONY_MESSAGING,
          PackageManager.FEATURE_TELEPHONY_RADIO_ACCESS,
          PackageManager.FEATURE_TELEPHONY_SUBSCRIPTION,
          PackageManager.FEATURE_TOUCHSCREEN,
          PackageManager.FEATURE_TOUCHSCREEN_MULTITOUCH,
          PackageManager.FEATURE_TOUCHSCREEN_MULTITOUCH_DISTINCT,
          PackageManager.FEATURE_TOUCHSCREEN_MULTITOUCH_JAZZHAND,
          PackageManager.FEATURE_USB_ACCESSORY,
          PackageManager.FEATURE_USB_HOST,
          PackageManager.FEATURE_WEBVIEW,
          PackageManager.FEATURE_WIFI,
          PackageManager.FEATURE_WIFI_DIRECT);

  private Features() {}

  static boolean has(String name) {
    return name != null && NAMES.contains(name);
  }

  public static List<FeatureInfo> named() {
    List<FeatureInfo> all = new ArrayList<>();
    for (String name : NAMES) {
      all.add(new FeatureInfo());
      all.getLast().name = name;
    }
    return all;
  }

  /** As on Android, the last has no name, and tells the version of OpenGL ES. */
  static List<FeatureInfo> all() {
    List<FeatureInfo> all = named();
    all.add(new FeatureInfo());
    all.getLast().reqGlEsVersion = OPEN_GL_ES_VERSION;
    return all;
  }
}
