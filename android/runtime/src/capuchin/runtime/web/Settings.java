package capuchin.runtime.web;

import android.content.Context;
import android.os.Build;
import org.robolectric.fakes.RoboWebSettings;

/** A WebView's settings, which start from Chromium's defaults. */
final class Settings extends RoboWebSettings {
  private int textZoom = 100;

  Settings(Context context) {
    setUserAgentString(null);
    setSupportZoom(true);
    setBuiltInZoomControls(false);
    setDisplayZoomControls(true);
    setJavaScriptEnabled(false);
    setDomStorageEnabled(false);
    setLoadsImagesAutomatically(true);
    setAllowContentAccess(true);
    setCacheMode(LOAD_DEFAULT);
    setDefaultTextEncodingName("UTF-8");
    setAllowFileAccess(context.getApplicationInfo().targetSdkVersion < Build.VERSION_CODES.R);
  }

  @Override
  public void setUserAgentString(String agent) {
    super.setUserAgentString(agent == null || agent.isEmpty() ? WebEngine.userAgent() : agent);
  }

  @Override
  public void setTextZoom(int percent) {
    textZoom = percent;
  }

  @Override
  public int getTextZoom() {
    return textZoom;
  }
}
