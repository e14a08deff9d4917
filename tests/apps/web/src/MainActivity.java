package fixture.web;

import android.app.Activity;
import android.graphics.Bitmap;
import android.os.Bundle;
import android.webkit.CookieManager;
import android.webkit.WebResourceError;
import android.webkit.WebResourceRequest;
import android.webkit.WebSettings;
import android.webkit.WebView;
import android.webkit.WebViewClient;
import fixture.Bug;
import fixture.Column;
import fixture.Expect;

/** A WebView keeps its settings, cookies and history, and calls back in Android's order. */
public final class MainActivity extends Activity {
  private static final String REMOTE = "https://example.invalid/";

  private final StringBuilder calls = new StringBuilder();
  private WebView web;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Check", view -> checkLoads());
    web = column.add(new WebView(this));
    checkSettings(web.getSettings());
    checkCookies(CookieManager.getInstance());
    web.setWebViewClient(new Client());
    Expect.that(web.getUrl() == null, "a new WebView has no address");
    web.loadDataWithBaseURL(null, "<title>Help</title>", "text/html", "UTF-8", null);
    Expect.that(calls.length() == 0, "a load calls back later");
  }

  private void checkSettings(WebSettings settings) {
    Expect.that(!settings.getJavaScriptEnabled(), "scripts start disabled");
    settings.setJavaScriptEnabled(true);
    Expect.that(web.getSettings().getJavaScriptEnabled(), "settings are kept");
    Expect.that(
        settings.getUserAgentString().equals(WebSettings.getDefaultUserAgent(this)),
        "the user agent starts as the default");
    Expect.that(WebView.getCurrentWebViewPackage() != null, "a WebView package is installed");
  }

  private static void checkCookies(CookieManager cookies) {
    cookies.setCookie(REMOTE, "a=1");
    cookies.setCookie(REMOTE, "b=2");
    cookies.setCookie(REMOTE, "a=; Max-Age=0");
    Expect.that("b=2".equals(cookies.getCookie(REMOTE + "page")), "cookies are kept and expire");
    Expect.that(cookies.getCookie("https://other.invalid/") == null, "cookies have a host");
    cookies.setCookie(REMOTE, "first");
    cookies.setCookie(REMOTE, "token; Max-Age=60");
    cookies.setCookie(REMOTE, "");
    Expect.that("b=2; token".equals(cookies.getCookie(REMOTE)), "one cookie may lack a name");
    cookies.setCookie(REMOTE, "=gone; Max-Age=0");
    Expect.that("b=2".equals(cookies.getCookie(REMOTE)), "and expires like any other");
  }

  private void checkLoads() {
    Expect.that(
        calls.toString().equals("start finish:Help start error finish:remote "),
        "the order of callbacks, not " + calls);
    Expect.that(web.canGoBack() && !web.canGoForward(), "loads make a history");
    Bundle saved = new Bundle();
    web.saveState(saved);
    Expect.that(new WebView(this).restoreState(saved).getSize() == 2, "the history is saved");
    web.evaluateJavascript("void 0", result -> web.post(() -> Bug.reach("web")));
  }

  private final class Client extends WebViewClient {
    @Override
    public void onPageStarted(WebView view, String url, Bitmap icon) {
      calls.append("start ");
    }

    @Override
    public void onReceivedError(WebView view, WebResourceRequest request, WebResourceError error) {
      Expect.that(error.getErrorCode() == ERROR_HOST_LOOKUP, "an offline phone finds no host");
      calls.append("error ");
    }

    @Override
    public void onPageFinished(WebView view, String url) {
      calls.append("finish:").append(url.equals(REMOTE) ? "remote" : view.getTitle()).append(' ');
      if (!url.equals(REMOTE)) {
        view.loadUrl(REMOTE);
      }
    }
  }
}
