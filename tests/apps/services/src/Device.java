package fixture.services;

import android.Manifest;
import android.app.ActivityManager;
import android.app.DownloadManager;
import android.app.KeyguardManager;
import android.app.LocaleConfig;
import android.app.LocaleManager;
import android.app.WallpaperManager;
import android.app.admin.DevicePolicyManager;
import android.appwidget.AppWidgetHost;
import android.bluetooth.BluetoothAdapter;
import android.bluetooth.BluetoothManager;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.RestrictionsManager;
import android.content.pm.LauncherApps;
import android.content.pm.PackageManager;
import android.content.pm.PermissionInfo;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import android.database.Cursor;
import android.hardware.biometrics.BiometricManager;
import android.hardware.usb.UsbManager;
import android.net.Uri;
import android.nfc.NfcAdapter;
import android.os.Build;
import android.os.Process;
import android.os.SystemProperties;
import android.speech.RecognizerIntent;
import android.telephony.TelephonyManager;
import fixture.Checks;
import fixture.Expect;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** What the phone says of itself, its radios, its home screen and its packages. */
final class Device {
  private final Context context;

  Device(Context context) {
    this.context = context;
  }

  void newerAttributes() throws PackageManager.NameNotFoundException {
    Expect.that(new LocaleConfig(context).getSupportedLocales().size() == 2, "the app's languages");
    Expect.that(
        context
                .getPackageManager()
                .getProperty("fixture.LEVEL", context.getPackageName())
                .getInteger()
            == 3,
        "the app's property");
  }

  void identity() {
    Expect.that(
        Build.VERSION.RELEASE.equals(String.valueOf(Build.VERSION.SDK_INT - 20)),
        "the version is that of the API level");
    Expect.that(
        Build.FINGERPRINT.startsWith(Build.BRAND + "/" + Build.PRODUCT),
        "the fingerprint names the product");
    Expect.that(Build.SUPPORTED_ABIS[0].equals("arm64-v8a"), "it is an ARM phone");
    Expect.that(
        SystemProperties.get("ro.product.model").equals(Build.MODEL),
        "Build follows the properties");
    Expect.that(System.getProperty("java.vm.name").equals("Dalvik"), "the VM is called Dalvik");
    Expect.that(
        !context.getSystemService(KeyguardManager.class).isKeyguardLocked(), "it is unlocked");
    Expect.that(
        context
                .getSystemService(BiometricManager.class)
                .canAuthenticate(BiometricManager.Authenticators.BIOMETRIC_WEAK)
            == BiometricManager.BIOMETRIC_ERROR_NO_HARDWARE,
        "it has no biometric sensor");
    LocaleManager locales = context.getSystemService(LocaleManager.class);
    Expect.that(
        locales.getApplicationLocales().isEmpty() && !locales.getSystemLocales().isEmpty(),
        "the app follows the phone's language");
  }

  void files() throws IOException {
    Expect.that(
        context.getFilesDir().getPath().equals("/data/user/0/fixture.services/files"),
        "private files are in /data/user/0");
    new File(context.getFilesDir(), "mark").createNewFile();
    Expect.that(
        new File("/data/data/fixture.services/files/mark").exists(),
        "/data/data is the same place");
    String own = "/Android/data/fixture.services/files";
    File external = context.getExternalFilesDir(null);
    Expect.that(
        external.getPath().equals("/storage/emulated/0" + own),
        "external files are in /storage/emulated/0");
    new File(external, "mark").createNewFile();
    Expect.that(new File("/sdcard" + own + "/mark").exists(), "/sdcard is the same place");
  }

  void radios() {
    BluetoothAdapter bluetooth = context.getSystemService(BluetoothManager.class).getAdapter();
    Expect.that(bluetooth.getState() == BluetoothAdapter.STATE_OFF, "Bluetooth is there, and off");
    Checks.refused(SecurityException.class, "its name needs a permission", bluetooth::getName);
    TelephonyManager phone = context.getSystemService(TelephonyManager.class);
    Expect.that(phone.getSimState() == TelephonyManager.SIM_STATE_ABSENT, "there is no SIM card");
    Expect.that(
        phone.getNetworkCountryIso().isEmpty()
            && phone.getSimCountryIso().isEmpty()
            && phone.getNetworkOperatorName().isEmpty(),
        "there is no operator");
    Checks.refused(SecurityException.class, "the IMEI is secret", phone::getImei);
    Expect.that(NfcAdapter.getDefaultAdapter(context) == null, "there is no NFC");
    Expect.that(
        context.getSystemService(UsbManager.class).getDeviceList().isEmpty(),
        "nothing is plugged in");
  }

  void home() {
    ShortcutManager shortcuts = context.getSystemService(ShortcutManager.class);
    ShortcutInfo shortcut =
        new ShortcutInfo.Builder(context, "new")
            .setShortLabel("New")
            .setIntent(new Intent(Intent.ACTION_VIEW))
            .build();
    shortcuts.pushDynamicShortcut(shortcut);
    Expect.that(shortcuts.getDynamicShortcuts().get(0).getId().equals("new"), "shortcuts are kept");
    Expect.that(
        shortcuts.requestPinShortcut(shortcut, null) == shortcuts.isRequestPinShortcutSupported(),
        "a request to pin is answered");
    AppWidgetHost host = new AppWidgetHost(context, 1);
    Expect.that(host.allocateAppWidgetId() != host.allocateAppWidgetId(), "widget ids differ");
    Expect.that(
        context.getSystemService(WallpaperManager.class).getBuiltInDrawable() != null,
        "there is a wallpaper");
    Expect.that(
        context
                .getSystemService(LauncherApps.class)
                .getActivityList(context.getPackageName(), Process.myUserHandle())
                .size()
            == 1,
        "launchers see the app");
    Expect.that(
        context
            .getSystemService(ActivityManager.class)
            .getAppTasks()
            .get(0)
            .getTaskInfo()
            .baseActivity
            .getClassName()
            .equals(MainActivity.class.getName()),
        "the app sees its task");
  }

  void packages() throws PackageManager.NameNotFoundException {
    PackageManager packages = context.getPackageManager();
    PermissionInfo camera = packages.getPermissionInfo(Manifest.permission.CAMERA, 0);
    Expect.that(
        camera.getProtection() == PermissionInfo.PROTECTION_DANGEROUS, "the camera is dangerous");
    Expect.that(
        packages
            .getPermissionGroupInfo(Manifest.permission_group.CAMERA, 0)
            .loadLabel(packages)
            .toString()
            .equals("Camera"),
        "groups have labels");
    Checks.refused(
        PackageManager.NameNotFoundException.class,
        "an unknown permission is not found",
        () -> packages.getPermissionInfo("fixture.NONE", 0));
  }

  void policies() {
    Expect.that(
        context.getSystemService(RestrictionsManager.class).getApplicationRestrictions().isEmpty(),
        "nothing is restricted");
    Checks.refused(
        SecurityException.class,
        "only an administrator locks the phone",
        context.getSystemService(DevicePolicyManager.class)::lockNow);
  }

  void downloads() throws InterruptedException {
    BlockingQueue<Intent> ends = new LinkedBlockingQueue<>();
    context.registerReceiver(
        new BroadcastReceiver() {
          @Override
          public void onReceive(Context unused, Intent intent) {
            ends.add(intent);
          }
        },
        new IntentFilter(DownloadManager.ACTION_DOWNLOAD_COMPLETE),
        Context.RECEIVER_EXPORTED);
    DownloadManager manager = context.getSystemService(DownloadManager.class);
    long id =
        manager.enqueue(new DownloadManager.Request(Uri.parse("https://example.invalid/file")));
    Expect.that(
        Checks.next(ends, "a download ends").getLongExtra(DownloadManager.EXTRA_DOWNLOAD_ID, -1)
            == id,
        "its end names it");
    try (Cursor row =
        manager.query(
            new DownloadManager.Query()
                .setFilterById(id)
                .setFilterByStatus(DownloadManager.STATUS_FAILED))) {
      Expect.that(
          row.moveToFirst()
              && row.getInt(row.getColumnIndexOrThrow(DownloadManager.COLUMN_REASON))
                  == DownloadManager.ERROR_HTTP_DATA_ERROR,
          "it has failed");
    }
    Expect.that(manager.getUriForDownloadedFile(id) == null, "it has no file");
    Expect.that(manager.remove(id) == 1, "it can be removed");
  }

  void speech() throws InterruptedException {
    BlockingQueue<Boolean> answers = new LinkedBlockingQueue<>();
    BroadcastReceiver last =
        new BroadcastReceiver() {
          @Override
          public void onReceive(Context unused, Intent intent) {
            answers.add(
                getResultExtras(true).containsKey(RecognizerIntent.EXTRA_SUPPORTED_LANGUAGES));
          }
        };
    context.sendOrderedBroadcast(
        RecognizerIntent.getVoiceDetailsIntent(context), null, last, null, 0, null, null);
    Expect.that(Checks.next(answers, "the recogniser answers"), "it names its languages");
  }
}
