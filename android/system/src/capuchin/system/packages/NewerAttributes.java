package capuchin.system.packages;

import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager.Property;
import android.content.pm.PackageParser;
import android.content.res.AssetManager;
import android.content.res.Resources;
import android.content.res.TypedArray;
import android.content.res.XmlResourceParser;
import android.os.Build;
import android.util.TypedValue;
import com.android.internal.R;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** Reads the manifest's attributes that are younger than {@link PackageParser}. */
@SuppressWarnings("deprecation") // See InstalledApp.
final class NewerAttributes {
  private final PackageParser.Package parsed;

  private final Resources resources;
  private final List<Property> properties = new ArrayList<>();

  /** Adds to {@code parsed} what that has a place for. */
  NewerAttributes(Resources resources, PackageParser.Package parsed) throws IOException {
    this.resources = resources;
    AssetManager assets = resources.getAssets();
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

  /** The component's class is null for a property of the application. */
  Optional<Property> property(String name, String component) {
    return properties.stream()
        .filter(it -> it.getName().equals(name) && Objects.equals(it.getClassName(), component))
        .findFirst();
  }

  private void read(XmlResourceParser xml, String name, String parent) {
    int back = indexOf(xml, android.R.attr.enableOnBackInvokedCallback);
    if (back >= 0) {
      setBackCallback(name, xml.getAttributeBooleanValue(back, false));
    }
    int locales = indexOf(xml, android.R.attr.localeConfig);
    if (locales >= 0) {
      parsed.applicationInfo.setLocaleConfigRes(xml.getAttributeResourceValue(locales, 0));
    }
    if (xml.getName().equals("property")) {
      TypedArray values = resources.obtainAttributes(xml, R.styleable.AndroidManifestProperty);
      properties.add(propertyOf(values, parsed.packageName.equals(parent) ? null : parent));
      values.recycle();
    }
  }

  private Property propertyOf(TypedArray values, String component) {
    String name = String.valueOf(values.getString(R.styleable.AndroidManifestProperty_name));
    String app = parsed.packageName;
    TypedValue value = values.peekValue(R.styleable.AndroidManifestProperty_value);
    if (value == null) {
      int id = values.getResourceId(R.styleable.AndroidManifestProperty_resource, 0);
      return new Property(name, id, true, app, component);
    }
    return switch (value.type) {
      case TypedValue.TYPE_STRING -> new Property(name, value.string.toString(), app, component);
      case TypedValue.TYPE_INT_BOOLEAN -> new Property(name, value.data != 0, app, component);
      case TypedValue.TYPE_FLOAT -> new Property(name, value.getFloat(), app, component);
      default -> new Property(name, value.data, false, app, component);
    };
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
