package capuchin.runtime.shadows.web;

import android.content.pm.PackageInfo;
import android.webkit.WebViewFactory;
import android.webkit.WebViewFactoryProvider;
import capuchin.hidden.Reflect;
import capuchin.runtime.web.WebEngine;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Puts {@link WebEngine} where a phone loads Chromium. */
@Implements(WebViewFactory.class)
public final class ShadowWebViewFactory {
  /** The framework's field holds it, so that it ends with the process. */
  private static final String INSTANCE = "sProviderInstance";

  private ShadowWebViewFactory() {}

  @Implementation
  public static WebViewFactoryProvider getProvider() {
    if (Reflect.get(WebViewFactory.class, INSTANCE) == null) {
      Reflect.set(WebViewFactory.class, INSTANCE, WebEngine.start());
    }
    return Reflect.get(WebViewFactory.class, INSTANCE);
  }

  @Implementation
  public static PackageInfo getLoadedPackageInfo() {
    return WebEngine.packageInfo();
  }
}
