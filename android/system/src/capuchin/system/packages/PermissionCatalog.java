package capuchin.system.packages;

import android.content.pm.PackageItemInfo;
import android.content.pm.PermissionGroupInfo;
import android.content.pm.PermissionInfo;
import android.content.res.Resources;
import android.content.res.TypedArray;
import android.content.res.XmlResourceParser;
import com.android.internal.R;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** The permissions and groups that Android and the app define. */
@SuppressWarnings("deprecation") // See InstalledApp.
final class PermissionCatalog {
  /** Read from the framework's manifest at the first use. */
  private static final class Platform {
    static final List<PackageItemInfo> ITEMS = readPlatform();
  }

  private final InstalledApp app;

  PermissionCatalog(InstalledApp app) {
    this.app = app;
  }

  Stream<PermissionInfo> permissions() {
    return Stream.concat(
        platform(PermissionInfo.class), app.parsed.permissions.stream().map(own -> own.info));
  }

  Stream<PermissionGroupInfo> groups() {
    return Stream.concat(
        platform(PermissionGroupInfo.class),
        app.parsed.permissionGroups.stream().map(own -> own.info));
  }

  /** As {@link PermissionInfo#protectionLevel}. Normal for one that Android does not define. */
  static int protectionOf(String name) {
    for (PackageItemInfo item : Platform.ITEMS) {
      if (item instanceof PermissionInfo permission && permission.name.equals(name)) {
        return permission.protectionLevel;
      }
    }
    return PermissionInfo.PROTECTION_NORMAL;
  }

  static <T> Stream<T> platform(Class<T> type) {
    return Platform.ITEMS.stream().filter(type::isInstance).map(type::cast);
  }

  private static List<PackageItemInfo> readPlatform() {
    List<PackageItemInfo> items = new ArrayList<>();
    Resources system = Resources.getSystem();
    try (XmlResourceParser xml = system.getAssets().openXmlResourceParser("AndroidManifest.xml")) {
      for (int event = xml.next(); event != XmlPullParser.END_DOCUMENT; event = xml.next()) {
        if (event == XmlPullParser.START_TAG && xml.getName().matches("permission(-group)?")) {
          TypedArray values = system.obtainAttributes(xml, R.styleable.AndroidManifestPermission);
          items.add(read(values, xml.getName().equals("permission")));
          values.recycle();
        }
      }
    } catch (IOException | XmlPullParserException e) {
      throw new IllegalStateException("cannot read the framework's manifest", e);
    }
    return List.copyOf(items);
  }

  /** A group's attributes are among those of a permission. */
  private static PackageItemInfo read(TypedArray values, boolean isPermission) {
    int description = values.getResourceId(R.styleable.AndroidManifestPermission_description, 0);
    PackageItemInfo item;
    if (isPermission) {
      PermissionInfo permission = new PermissionInfo();
      permission.descriptionRes = description;
      permission.group = values.getString(R.styleable.AndroidManifestPermission_permissionGroup);
      permission.protectionLevel =
          values.getInt(R.styleable.AndroidManifestPermission_protectionLevel, 0);
      permission.flags = PermissionInfo.FLAG_INSTALLED;
      item = permission;
    } else {
      PermissionGroupInfo group = new PermissionGroupInfo();
      group.descriptionRes = description;
      item = group;
    }
    item.packageName = "android";
    item.name = values.getString(R.styleable.AndroidManifestPermission_name);
    item.labelRes = values.getResourceId(R.styleable.AndroidManifestPermission_label, 0);
    item.icon = values.getResourceId(R.styleable.AndroidManifestPermission_icon, 0);
    return item;
  }
}
