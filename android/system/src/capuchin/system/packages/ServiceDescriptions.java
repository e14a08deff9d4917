package capuchin.system.packages;

import android.app.ActivityThread;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.res.Resources;
import android.content.res.TypedArray;
import android.content.res.XmlResourceParser;
import android.util.Log;
import com.android.internal.util.XmlUtils;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.xmlpull.v1.XmlPullParserException;

/** Reads the XML files by which the app's services describe themselves to the system. */
public final class ServiceDescriptions {
  private ServiceDescriptions() {}

  /**
   * Reads the root's {@code attributes} for each service that takes {@code action} and has
   * meta-data of that name. As on Android, a service whose file is unreadable is left out.
   */
  public static <T> List<T> read(
      Components components,
      String action,
      int[] attributes,
      BiFunction<ServiceInfo, TypedArray, T> reader) {
    Context system = ActivityThread.currentActivityThread().getSystemContext();
    PackageManager packages = system.getPackageManager();
    List<T> descriptions = new ArrayList<>();
    for (ServiceInfo service :
        taking(components, action).stream().map(found -> found.serviceInfo).toList()) {
      try (XmlResourceParser xml = service.loadXmlMetaData(packages, action)) {
        if (xml != null) {
          XmlUtils.nextElement(xml);
          Resources resources = packages.getResourcesForApplication(service.applicationInfo);
          TypedArray values = resources.obtainAttributes(xml, attributes);
          descriptions.add(reader.apply(service, values));
          values.recycle();
        }
      } catch (IOException | XmlPullParserException | PackageManager.NameNotFoundException e) {
        Log.w("PackageManager", "Unable to load service info " + service.name, e);
      }
    }
    return descriptions;
  }

  public static List<ResolveInfo> taking(Components components, String action) {
    return components.resolve(
        Components.Kind.SERVICE, new Intent(action), null, PackageManager.GET_META_DATA);
  }
}
