package capuchin.system.packages;

import android.content.pm.ActivityInfo;
import android.content.pm.PackageParser;
import android.content.res.AssetManager;
import android.content.res.XmlResourceParser;
import java.io.IOException;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** Reads the manifest's attributes that are younger than {@link PackageParser}. */
@SuppressWarnings("deprecation") // See InstalledApp.
final class NewerAttributes {
  private NewerAttributes() {}

  static void read(AssetManager assets, PackageParser.Package into) throws IOException {
    int cookie = assets.findCookieForPath(into.baseCodePath);
    try (XmlResourceParser xml = assets.openXmlResourceParser(cookie, "AndroidManifest.xml")) {
      for (int event = xml.next(); event != XmlPullParser.END_DOCUMENT; event = xml.next()) {
        int back =
            event == XmlPullParser.START_TAG
                ? indexOf(xml, android.R.attr.enableOnBackInvokedCallback)
                : -1;
        if (back >= 0) {
          setBackCallback(xml, xml.getAttributeBooleanValue(back, false), into);
        }
      }
    } catch (XmlPullParserException e) {
      throw new IOException("the manifest is damaged", e);
    }
  }

  private static void setBackCallback(
      XmlResourceParser xml, boolean enabled, PackageParser.Package into) {
    if (xml.getName().equals("application")) {
      into.applicationInfo.setEnableOnBackInvokedCallback(enabled);
      return;
    }
    String name = xml.getAttributeValue(indexOf(xml, android.R.attr.name));
    for (PackageParser.Activity activity : into.activities) {
      if (activity.className.equals(name) || activity.className.equals(into.packageName + name)) {
        activity.info.privateFlags |=
            enabled
                ? ActivityInfo.PRIVATE_FLAG_ENABLE_ON_BACK_INVOKED_CALLBACK
                : ActivityInfo.PRIVATE_FLAG_DISABLE_ON_BACK_INVOKED_CALLBACK;
      }
    }
  }

  private static int indexOf(XmlResourceParser xml, int attribute) {
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      if (xml.getAttributeNameResource(i) == attribute) {
        return i;
      }
    }
    return -1;
  }
}
