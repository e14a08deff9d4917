package fixture.otherapps;

import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.ServiceConnection;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.net.Uri;
import android.os.IBinder;
import android.os.Parcel;
import android.provider.MediaStore;
import android.provider.Settings;
import android.provider.Telephony;
import android.telecom.TelecomManager;
import android.webkit.WebView;
import fixture.Checks;
import fixture.Expect;
import java.io.ByteArrayInputStream;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Whichever way the package manager is asked, it tells of the same apps. */
final class PackageChecks {
  private static final int EVERYTHING =
      PackageManager.GET_ACTIVITIES
          | PackageManager.GET_SERVICES
          | PackageManager.GET_PROVIDERS
          | PackageManager.GET_SIGNING_CERTIFICATES;
  private static final int NEW_SESSION = 3;

  private final Context context;
  private final PackageManager packages;

  PackageChecks(Context context) {
    this.context = context;
    packages = context.getPackageManager();
  }

  void allAreWhole() throws Exception {
    for (PackageInfo app : packages.getInstalledPackages(EVERYTHING)) {
      String name = app.packageName;
      byte[] certificate = app.signingInfo.getApkContentsSigners()[0].toByteArray();
      CertificateFactory.getInstance("X.509")
          .generateCertificate(new ByteArrayInputStream(certificate));
      Expect.that(
          packages.hasSigningCertificate(name, certificate, PackageManager.CERT_INPUT_RAW_X509),
          name + " is signed");
      Expect.that(app.versionName != null && app.getLongVersionCode() > 0, name + " has a version");
      Expect.that(app.applicationInfo.loadLabel(packages).length() > 0, name + " has a label");
      Expect.that(packages.getApplicationIcon(name).getIntrinsicWidth() > 0, name + " has an icon");
      packages.getResourcesForApplication(name);
      Expect.that(
          Arrays.asList(packages.getPackagesForUid(app.applicationInfo.uid)).contains(name),
          name + " has its uid");
      for (ActivityInfo activity : app.activities) {
        packages.getActivityInfo(new ComponentName(name, activity.name), 0);
      }
      for (ServiceInfo service : app.services == null ? new ServiceInfo[0] : app.services) {
        packages.getServiceInfo(new ComponentName(name, service.name), 0);
      }
      for (ProviderInfo provider : app.providers == null ? new ProviderInfo[0] : app.providers) {
        Expect.that(
            packages.resolveContentProvider(provider.authority, 0).packageName.equals(name),
            provider.authority + " resolves");
        context.getContentResolver().acquireContentProviderClient(provider.authority).close();
      }
    }
    Checks.refused(
        PackageManager.NameNotFoundException.class,
        "an app that is not listed is not installed",
        () -> packages.getPackageInfo("com.android.nothing", 0));
  }

  void intentsFindInstalledApps() throws Exception {
    Intent launcher = new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER);
    for (ResolveInfo entry : packages.queryIntentActivities(launcher, 0)) {
      Intent launch = packages.getLaunchIntentForPackage(entry.activityInfo.packageName);
      Expect.that(
          launch.getComponent().getClassName().equals(entry.activityInfo.name),
          "an icon opens its own app");
    }
    Expect.that(packages.getLaunchIntentForPackage("android") == null, "the system has no icon");
    Expect.that(
        takerOf(new Intent(Intent.ACTION_DIAL))
            .equals(context.getSystemService(TelecomManager.class).getDefaultDialerPackage()),
        "the default dialer dials");
    Expect.that(
        takerOf(new Intent(Intent.ACTION_SENDTO, Uri.parse("smsto:1")))
            .equals(Telephony.Sms.getDefaultSmsPackage(context)),
        "the default messenger sends");
    Expect.that(
        takerOf(new Intent(Settings.ACTION_SETTINGS)).equals("com.android.settings"),
        "Settings has its usual name");
    takerOf(new Intent(MediaStore.ACTION_IMAGE_CAPTURE));
    takerOf(new Intent(Intent.ACTION_SEND).setType("text/plain"));
    packages.getPackageInfo(WebView.getCurrentWebViewPackage().packageName, 0);
  }

  /** As the library for Custom Tabs and Trusted Web Activities does it. */
  void browserOpensSessions() throws Exception {
    String browser = takerOf(new Intent(Intent.ACTION_VIEW, Uri.parse("https://example.org")));
    Intent intent =
        new Intent("android.support.customtabs.action.CustomTabsService").setPackage(browser);
    Expect.that(
        packages
            .resolveService(intent, PackageManager.GET_RESOLVED_FILTER)
            .filter
            .hasCategory("androidx.browser.trusted.category.TrustedWebActivities"),
        "the browser takes Trusted Web Activities");
    BlockingQueue<IBinder> binders = new LinkedBlockingQueue<>();
    ServiceConnection connection =
        new ServiceConnection() {
          @Override
          public void onServiceConnected(ComponentName name, IBinder binder) {
            binders.add(binder);
          }

          @Override
          public void onServiceDisconnected(ComponentName name) {}
        };
    Expect.that(
        context.bindService(intent, connection, Context.BIND_AUTO_CREATE),
        "the browser can be bound");
    Parcel reply = Parcel.obtain();
    Checks.next(binders, "the browser connects").transact(NEW_SESSION, Parcel.obtain(), reply, 0);
    reply.readException();
    Expect.that(reply.readInt() != 0, "the browser opens a session");
    context.unbindService(connection);
  }

  private String takerOf(Intent intent) throws PackageManager.NameNotFoundException {
    ActivityInfo taker = packages.resolveActivity(intent, 0).activityInfo;
    Expect.that(
        packages
            .getPackageInfo(taker.packageName, EVERYTHING)
            .activities[0]
            .name
            .equals(taker.name),
        "the app that takes " + intent + " has that activity");
    return taker.packageName;
  }
}
