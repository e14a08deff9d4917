package capuchin.runtime.web;

import android.net.Uri;
import android.webkit.WebResourceRequest;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The request for one page.
 *
 * @param inline whether the app gave the content itself, so that nothing is fetched
 */
record PageRequest(String url, String title, boolean inline)
    implements WebResourceRequest, Serializable {
  private static final Pattern TITLE = Pattern.compile("(?i)<title>([^<]*)</title>");

  static PageRequest to(String url) {
    return new PageRequest(url, url, url.startsWith("about:") || url.startsWith("data:"));
  }

  static PageRequest showing(String url, String html) {
    Matcher title = TITLE.matcher(html == null ? "" : html);
    return new PageRequest(url, title.find() ? title.group(1).strip() : url, true);
  }

  @Override
  public Uri getUrl() {
    return Uri.parse(url);
  }

  @Override
  public boolean isForMainFrame() {
    return true;
  }

  @Override
  public boolean isRedirect() {
    return false;
  }

  @Override
  public boolean hasGesture() {
    return false;
  }

  @Override
  public String getMethod() {
    return "GET";
  }

  @Override
  public Map<String, String> getRequestHeaders() {
    return new HashMap<>(Map.of("User-Agent", WebEngine.userAgent()));
  }
}
