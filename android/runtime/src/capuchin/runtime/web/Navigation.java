package capuchin.runtime.web;

import android.os.Bundle;
import android.os.Handler;
import android.webkit.URLUtil;
import android.webkit.WebBackForwardList;
import android.webkit.WebChromeClient;
import android.webkit.WebResourceError;
import android.webkit.WebView;
import android.webkit.WebViewClient;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.util.Map;

/** One WebView's loads and history. The public methods are those of {@code WebViewProvider}. */
final class Navigation {
  private static final long START_MILLIS = 20;
  private static final long LOAD_MILLIS = 100;
  private static final int STARTED = 10;
  private static final int DONE = 100;
  private static final String BLANK = "about:blank";
  private static final String STATE = "WEBVIEW_CHROMIUM_STATE";

  private final WebView view;
  private final Handler handler = new Handler(Handler.getMain().getLooper());
  private WebViewClient client = new WebViewClient();
  private WebChromeClient chrome;
  private History history = History.EMPTY;
  private String url;
  private int progress = DONE;
  private boolean destroyed;

  /** Counts loads, so that the steps of one that was overtaken do nothing. */
  private int load;

  Navigation(WebView view) {
    this.view = view;
  }

  private void begin(History next) {
    if (destroyed) {
      return;
    }
    Limits.record(LimitKind.WEB_CONTENT);
    stopLoading();
    url = next.current().url();
    progress = STARTED;
    int mine = load;
    step(mine, START_MILLIS, () -> fetch(mine, next));
  }

  private void step(int owner, long millis, Runnable action) {
    handler.postDelayed(
        () -> {
          if (owner == load) {
            action.run();
          }
        },
        millis);
  }

  /** The app may answer the request itself, and is asked off the main thread. */
  private void fetch(int mine, History next) {
    PageRequest visit = next.current();
    Runnable request =
        () -> {
          boolean found =
              visit.inline()
                  || client.shouldInterceptRequest(view, visit) != null
                  || !URLUtil.isNetworkUrl(visit.url());
          step(mine, 0, () -> commit(mine, next, found));
        };
    if (visit.inline()) {
      request.run();
    } else {
      new Thread(request, "ThreadPoolForeg").start();
    }
  }

  private void commit(int mine, History next, boolean found) {
    PageRequest visit = next.current();
    history = next;
    step(mine, 0, () -> report(STARTED));
    if (!found) {
      step(mine, LOAD_MILLIS, () -> client.onReceivedError(view, visit, new Offline()));
    }
    step(mine, LOAD_MILLIS, () -> client.doUpdateVisitedHistory(view, visit.url(), false));
    step(mine, LOAD_MILLIS, this::reportTitle);
    step(mine, LOAD_MILLIS, () -> client.onPageCommitVisible(view, visit.url()));
    step(mine, LOAD_MILLIS, () -> report(DONE));
    step(mine, LOAD_MILLIS, () -> client.onPageFinished(view, visit.url()));
    client.onPageStarted(view, visit.url(), null);
  }

  private void report(int percent) {
    progress = percent;
    if (chrome != null) {
      chrome.onProgressChanged(view, percent);
    }
  }

  private void reportTitle() {
    if (chrome != null) {
      chrome.onReceivedTitle(view, getTitle());
    }
  }

  boolean isDestroyed() {
    return destroyed;
  }

  public void loadUrl(String address) {
    if (URLUtil.isJavaScriptUrl(address)) {
      Limits.record(LimitKind.WEB_CONTENT);
    } else if (address != null) {
      String full =
          address.isEmpty() ? BLANK : address.contains(":") ? address : "http://" + address;
      // Chromium gives a bare host its path.
      begin(history.after(PageRequest.to(full.matches("https?://[^/?#]+") ? full + "/" : full)));
    }
  }

  public void loadUrl(String address, Map<String, String> headers) {
    loadUrl(address);
  }

  public void postUrl(String address, byte[] body) {
    loadUrl(address);
  }

  public void loadData(String data, String type, String encoding) {
    begin(history.after(PageRequest.showing("data:" + type + "," + data, data)));
  }

  public void loadDataWithBaseURL(
      String base, String data, String type, String encoding, String historyUrl) {
    begin(history.after(PageRequest.showing(base == null || base.isEmpty() ? BLANK : base, data)));
  }

  public void stopLoading() {
    load++;
    progress = DONE;
  }

  public void destroy() {
    stopLoading();
    destroyed = true;
  }

  public void reload() {
    goBackOrForward(0);
  }

  public boolean canGoBack() {
    return history.canMove(-1);
  }

  public boolean canGoForward() {
    return history.canMove(1);
  }

  public boolean canGoBackOrForward(int steps) {
    return history.canMove(steps);
  }

  public void goBack() {
    goBackOrForward(-1);
  }

  public void goForward() {
    goBackOrForward(1);
  }

  public void goBackOrForward(int steps) {
    if (history.canMove(steps)) {
      begin(history.moved(steps));
    }
  }

  public void clearHistory() {
    if (history.current() != null) {
      history = History.EMPTY.after(history.current());
    }
  }

  public WebBackForwardList copyBackForwardList() {
    return history;
  }

  public WebBackForwardList saveState(Bundle state) {
    if (state == null || history.current() == null) {
      return null;
    }
    state.putByteArray(STATE, history.toBytes());
    return history;
  }

  public WebBackForwardList restoreState(Bundle state) {
    byte[] saved = state == null ? null : state.getByteArray(STATE);
    if (saved == null) {
      return null;
    }
    history = History.fromBytes(saved);
    reload();
    return history;
  }

  public String getUrl() {
    return url;
  }

  public String getOriginalUrl() {
    return url;
  }

  public String getTitle() {
    return history.current() == null ? "" : history.current().title();
  }

  public int getProgress() {
    return progress;
  }

  public void setWebViewClient(WebViewClient given) {
    client = given == null ? new WebViewClient() : given;
  }

  public WebViewClient getWebViewClient() {
    return client;
  }

  public void setWebChromeClient(WebChromeClient given) {
    chrome = given;
  }

  public WebChromeClient getWebChromeClient() {
    return chrome;
  }

  private static final class Offline extends WebResourceError {
    @Override
    public int getErrorCode() {
      return WebViewClient.ERROR_HOST_LOOKUP;
    }

    @Override
    public CharSequence getDescription() {
      return "net::ERR_INTERNET_DISCONNECTED";
    }
  }
}
