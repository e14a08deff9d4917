package capuchin.system.packages;

import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageParser;
import android.content.res.AssetManager;
import android.content.res.XmlResourceParser;
import android.os.Build;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** Reads the manifest's attributes that are younger than {@link PackageParser}. */
@SuppressWarnings("deprecation") // See InstalledApp.
final class NewerAttributes {
  private static final String RESTRICTED_RESIZING =
      "android.window.PROPERTY_COMPAT_ALLOW_RESTRICTED_RESIZABILITY";

  private final PackageParser.Package parsed;

  /** The application and the activities that have that property. */
  private final Set<String> restricted = new HashSet<>();

  /** Adds to {@code parsed} what that has a place for. */
  NewerAttributes(AssetManager assets, PackageParser.Package parsed) throws IOException {
    this.parsed = parsed;
    ApplicationInfo app = parsed.applicationInfo;
    app.setEnableOnBackInvokedCallback(Math.min(Build.VERSION.SDK_INT, app.targetSdkVersion) >= 36);
    int cookie = assets.findCookieForPath(parsed.baseCodePath);
    try (XmlResourceParser xml = assets.openXmlResourceParser(cookie, "AndroidManifest.xml")) {
      // By depth, the name of each open element.
      Map<Integer, String> open = new HashMap<>();
      for (int event = xml.next(); event != XmlPullParser.END_DOCUMENT; event = xml.next()) {
        if (event == XmlPullParser.START_TAG) {
          open.put(xml.getDepth(), nameOf(xml));
          read(xml, open.get(xml.getDepth()), open.get(xml.getDepth() - 1));
        }
      }
    } catch (XmlPullParserException e) {
      throw new IOException("the manifest is damaged", e);
    }
  }

  boolean restrictsResizing(ActivityInfo activity) {
    return restricted.contains(parsed.packageName) || restricted.contains(activity.name);
  }

  private void read(XmlResourceParser xml, String name, String parent) {
    int back = indexOf(xml, android.R.attr.enableOnBackInvokedCallback);
    int value = indexOf(xml, android.R.attr.value);
    if (back >= 0) {
      setBackCallback(name, xml.getAttributeBooleanValue(back, false));
    } else if (xml.getName().equals("property")
        && name.equals(RESTRICTED_RESIZING)
        && value >= 0
        && xml.getAttributeBooleanValue(value, false)) {
      restricted.add(parent);
    }
  }

  private void setBackCallback(String name, boolean enabled) {
    if (name.equals(parsed.packageName)) {
      parsed.applicationInfo.setEnableOnBackInvokedCallback(enabled);
    }
    for (PackageParser.Activity activity : parsed.activities) {
      if (activity.className.equals(name)) {
        activity.info.privateFlags |=
            enabled
                ? ActivityInfo.PRIVATE_FLAG_ENABLE_ON_BACK_INVOKED_CALLBACK
                : ActivityInfo.PRIVATE_FLAG_DISABLE_ON_BACK_INVOKED_CALLBACK;
      }
    }
  }

  /** The package for the application, and the whole name of a component. */
  private String nameOf(XmlResourceParser xml) {
    int index = indexOf(xml, android.R.attr.name);
    if (xml.getName().equals("application")) {
      return parsed.packageName;
    }
    String name = index < 0 ? "" : String.valueOf(xml.getAttributeValue(index));
    int dot = name.indexOf('.');
    return dot > 0 ? name : parsed.packageName + (dot < 0 ? "." : "") + name;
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
