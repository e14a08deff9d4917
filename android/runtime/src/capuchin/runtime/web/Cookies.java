package capuchin.runtime.web;

import android.net.Uri;
import android.webkit.CookieManager;
import android.webkit.ValueCallback;
import android.webkit.WebView;
import java.net.HttpCookie;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The cookies that the app has set in this process. */
@SuppressWarnings("deprecation")
final class Cookies extends CookieManager {
  /** Stands for the empty name, which Chromium allows and {@link HttpCookie} does not. */
  private static final String NO_NAME = "capuchin-no-name";

  private final List<HttpCookie> jar = new ArrayList<>();
  private boolean accepts = true;
  private boolean acceptsFiles;

  private static Uri parse(String url) {
    String text = String.valueOf(url);
    return Uri.parse(text.contains("://") ? text : "http://" + text);
  }

  /** Text with no "=" is a value. A cookie needs that or a name. */
  private static String named(String header) {
    String pair = header.split(";", 2)[0].strip();
    if (pair.isEmpty() || pair.equals("=")) {
      throw new IllegalArgumentException("an empty cookie");
    }
    return switch (pair.indexOf('=')) {
      case -1 -> NO_NAME + "=" + header;
      case 0 -> NO_NAME + header.stripLeading();
      default -> header;
    };
  }

  private static String pairOf(HttpCookie cookie) {
    return (cookie.getName().equals(NO_NAME) ? "" : cookie.getName() + "=") + cookie.getValue();
  }

  private boolean store(String url, String header) {
    Uri uri = parse(url);
    if (header == null || uri.getHost() == null) {
      return false;
    }
    HttpCookie cookie;
    try {
      cookie = HttpCookie.parse(named(header)).getFirst();
    } catch (IllegalArgumentException malformed) {
      return false;
    }
    if (cookie.getDomain() == null) {
      cookie.setDomain(uri.getHost());
    } else if (!cookie.getDomain().startsWith(".")) {
      cookie.setDomain("." + cookie.getDomain());
    }
    jar.remove(cookie);
    jar.add(cookie);
    removeExpiredCookie();
    return true;
  }

  private static boolean isFor(Uri uri, HttpCookie cookie) {
    String domain = cookie.getDomain();
    String path = cookie.getPath();
    return (domain.startsWith(".")
            ? ("." + uri.getHost()).endsWith(domain)
            : domain.equalsIgnoreCase(uri.getHost()))
        && (path == null || (uri.getPath() + "/").startsWith(path))
        && (!cookie.getSecure() || "https".equals(uri.getScheme()));
  }

  private void remove(Predicate<HttpCookie> which, ValueCallback<Boolean> done) {
    WebEngine.answer(done, jar.removeIf(which));
  }

  @Override
  public void setCookie(String url, String header) {
    store(url, header);
  }

  @Override
  public void setCookie(String url, String header, ValueCallback<Boolean> done) {
    WebEngine.answer(done, store(url, header));
  }

  @Override
  public String getCookie(String url) {
    removeExpiredCookie();
    Uri uri = parse(url);
    String header =
        jar.stream()
            .filter(cookie -> isFor(uri, cookie))
            .map(Cookies::pairOf)
            .collect(Collectors.joining("; "));
    return header.isEmpty() ? null : header;
  }

  @Override
  public String getCookie(String url, boolean privateBrowsing) {
    return getCookie(url);
  }

  @Override
  public void removeSessionCookie() {
    removeSessionCookies(null);
  }

  @Override
  public void removeSessionCookies(ValueCallback<Boolean> done) {
    remove(cookie -> cookie.getMaxAge() < 0, done);
  }

  @Override
  public void removeAllCookie() {
    removeAllCookies(null);
  }

  @Override
  public void removeAllCookies(ValueCallback<Boolean> done) {
    remove(cookie -> true, done);
  }

  @Override
  public void removeExpiredCookie() {
    remove(HttpCookie::hasExpired, null);
  }

  @Override
  public boolean hasCookies() {
    return !jar.isEmpty();
  }

  @Override
  public boolean hasCookies(boolean privateBrowsing) {
    return hasCookies();
  }

  @Override
  public void setAcceptCookie(boolean accept) {
    accepts = accept;
  }

  @Override
  public boolean acceptCookie() {
    return accepts;
  }

  @Override
  public void setAcceptThirdPartyCookies(WebView view, boolean accept) {
    view.getSettings().setAcceptThirdPartyCookies(accept);
  }

  @Override
  public boolean acceptThirdPartyCookies(WebView view) {
    return view.getSettings().getAcceptThirdPartyCookies();
  }

  @Override
  public void flush() {}

  @Override
  protected boolean allowFileSchemeCookiesImpl() {
    return acceptsFiles;
  }

  @Override
  protected void setAcceptFileSchemeCookiesImpl(boolean accept) {
    acceptsFiles = accept;
  }
}
