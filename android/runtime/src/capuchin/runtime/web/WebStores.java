package capuchin.runtime.web;

import android.content.ContentResolver;
import android.webkit.GeolocationPermissions;
import android.webkit.ServiceWorkerClient;
import android.webkit.ServiceWorkerController;
import android.webkit.ServiceWorkerWebSettings;
import android.webkit.ValueCallback;
import android.webkit.WebIconDatabase;
import android.webkit.WebSettings;
import android.webkit.WebStorage;
import android.webkit.WebViewDatabase;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What all WebViews share. No page runs, so these hold only what the app itself put there. */
@SuppressWarnings("deprecation")
final class WebStores {
  private WebStores() {}

  static final class Storage extends WebStorage {
    @SuppressWarnings("rawtypes")
    @Override
    public void getOrigins(ValueCallback<Map> done) {
      WebEngine.answer(done, new HashMap<>());
    }

    @Override
    public void getUsageForOrigin(String origin, ValueCallback<Long> done) {
      WebEngine.answer(done, 0L);
    }

    @Override
    public void getQuotaForOrigin(String origin, ValueCallback<Long> done) {
      WebEngine.answer(done, 0L);
    }
  }

  static final class Locations extends GeolocationPermissions {
    private final Set<String> allowed = new HashSet<>();

    @Override
    public void getOrigins(ValueCallback<Set<String>> done) {
      WebEngine.answer(done, new HashSet<>(allowed));
    }

    @Override
    public void getAllowed(String origin, ValueCallback<Boolean> done) {
      WebEngine.answer(done, allowed.contains(origin));
    }

    @Override
    public void allow(String origin) {
      allowed.add(origin);
    }

    @Override
    public void clear(String origin) {
      allowed.remove(origin);
    }

    @Override
    public void clearAll() {
      allowed.clear();
    }
  }

  static final class Passwords extends WebViewDatabase {
    private final Map<List<String>, String[]> byRealm = new HashMap<>();

    @Override
    public void setHttpAuthUsernamePassword(
        String host, String realm, String user, String password) {
      byRealm.put(Arrays.asList(host, realm), new String[] {user, password});
    }

    @Override
    public String[] getHttpAuthUsernamePassword(String host, String realm) {
      return byRealm.get(Arrays.asList(host, realm));
    }

    @Override
    public boolean hasHttpAuthUsernamePassword() {
      return !byRealm.isEmpty();
    }

    @Override
    public void clearHttpAuthUsernamePassword() {
      byRealm.clear();
    }

    @Override
    public boolean hasUsernamePassword() {
      return false;
    }

    @Override
    public void clearUsernamePassword() {}

    @Override
    public boolean hasFormData() {
      return false;
    }

    @Override
    public void clearFormData() {}
  }

  static final class Workers extends ServiceWorkerController {
    private final WorkerSettings settings = new WorkerSettings();

    @Override
    public ServiceWorkerWebSettings getServiceWorkerWebSettings() {
      return settings;
    }

    @Override
    public void setServiceWorkerClient(ServiceWorkerClient client) {}
  }

  private static final class WorkerSettings extends ServiceWorkerWebSettings {
    private int cacheMode = WebSettings.LOAD_DEFAULT;
    private boolean content = true;
    private boolean files = true;
    private boolean offline;

    @Override
    public void setCacheMode(int value) {
      cacheMode = value;
    }

    @Override
    public int getCacheMode() {
      return cacheMode;
    }

    @Override
    public void setAllowContentAccess(boolean value) {
      content = value;
    }

    @Override
    public boolean getAllowContentAccess() {
      return content;
    }

    @Override
    public void setAllowFileAccess(boolean value) {
      files = value;
    }

    @Override
    public boolean getAllowFileAccess() {
      return files;
    }

    @Override
    public void setBlockNetworkLoads(boolean value) {
      offline = value;
    }

    @Override
    public boolean getBlockNetworkLoads() {
      return offline;
    }
  }

  /** It does nothing on a phone either. */
  static final class Icons extends WebIconDatabase {
    @Override
    public void open(String path) {}

    @Override
    public void close() {}

    @Override
    public void removeAllIcons() {}

    @Override
    public void requestIconForPageUrl(String url, IconListener listener) {}

    @Override
    public void bulkRequestIconForPageUrl(
        ContentResolver resolver, String where, IconListener listener) {}

    @Override
    public void retainIconForPageUrl(String url) {}

    @Override
    public void releaseIconForPageUrl(String url) {}
  }
}
