package capuchin.runtime.web;

import android.app.Activity;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageInfo;
import android.net.Uri;
import android.os.Build;
import android.os.Handler;
import android.webkit.CookieManager;
import android.webkit.GeolocationPermissions;
import android.webkit.ServiceWorkerController;
import android.webkit.ValueCallback;
import android.webkit.WebIconDatabase;
import android.webkit.WebStorage;
import android.webkit.WebView;
import android.webkit.WebViewDatabase;
import android.webkit.WebViewFactoryProvider;
import android.webkit.WebViewProvider;
import capuchin.system.packages.OtherApps;
import java.util.List;

/** What stands for Chromium in one process. It keeps state and calls back, but renders nothing. */
@SuppressWarnings("deprecation")
public final class WebEngine {
  private final Cookies cookies = new Cookies();
  private final WebStores.Passwords passwords = new WebStores.Passwords();
  private final WebStorage storage = new WebStores.Storage();
  private final GeolocationPermissions locations = new WebStores.Locations();
  private final ServiceWorkerController workers = new WebStores.Workers();
  private final WebIconDatabase icons = new WebStores.Icons();

  private WebEngine() {}

  public static WebViewFactoryProvider start() {
    return Delegates.of(WebViewFactoryProvider.class, new WebEngine());
  }

  public static PackageInfo packageInfo() {
    return OtherApps.webView();
  }

  static String userAgent() {
    return ("Mozilla/5.0 (Linux; Android %s; %s Build/%s; wv) AppleWebKit/537.36 (KHTML, like"
            + " Gecko) Version/4.0 Chrome/%s Mobile Safari/537.36")
        .formatted(Build.VERSION.RELEASE, Build.MODEL, Build.ID, packageInfo().versionName);
  }

  /** Callbacks come later, on the main thread, and are optional. */
  static <T> void answer(ValueCallback<T> callback, T value) {
    if (callback != null) {
      Handler.getMain().post(() -> callback.onReceiveValue(value));
    }
  }

  public WebViewProvider createWebView(WebView view, WebView.PrivateAccess access) {
    Navigation navigation = new Navigation(view);
    return Delegates.of(
        WebViewProvider.class, new Page(view, access, navigation), navigation, passwords);
  }

  public WebViewFactoryProvider.Statics getStatics() {
    return Delegates.of(WebViewFactoryProvider.Statics.class, this);
  }

  public CookieManager getCookieManager() {
    return cookies;
  }

  public GeolocationPermissions getGeolocationPermissions() {
    return locations;
  }

  public ServiceWorkerController getServiceWorkerController() {
    return workers;
  }

  public WebIconDatabase getWebIconDatabase() {
    return icons;
  }

  public WebStorage getWebStorage() {
    return storage;
  }

  public WebViewDatabase getWebViewDatabase(Context context) {
    return passwords;
  }

  /** It lacks Chromium's glue, so androidx.webkit offers only what the framework has. */
  public ClassLoader getWebViewClassLoader() {
    return WebEngine.class.getClassLoader();
  }

  public String getDefaultUserAgent(Context context) {
    return userAgent();
  }

  public void clearClientCertPreferences(Runnable done) {
    if (done != null) {
      Handler.getMain().post(done);
    }
  }

  public Uri[] parseFileChooserResult(int result, Intent data) {
    return result == Activity.RESULT_OK && data != null && data.getData() != null
        ? new Uri[] {data.getData()}
        : null;
  }

  public void initSafeBrowsing(Context context, ValueCallback<Boolean> done) {
    answer(done, true);
  }

  public void setSafeBrowsingWhitelist(List<String> hosts, ValueCallback<Boolean> done) {
    answer(done, true);
  }

  public Uri getSafeBrowsingPrivacyPolicyUrl() {
    return Uri.parse("https://example.com/privacy");
  }
}
