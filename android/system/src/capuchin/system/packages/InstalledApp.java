package capuchin.system.packages;

import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.content.res.AssetManager;
import android.content.res.Resources;
import android.content.res.TypedArray;
import android.os.Build;
import android.os.storage.StorageManager;
import capuchin.system.process.AppIdentity;
import capuchin.system.process.Storage;
import com.android.internal.R;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The app as Android's own parser reads it. It is read once, and outlives every reset. */
@SuppressWarnings("deprecation") // The parser that replaced this one needs a whole system server.
public final class InstalledApp extends AppManifest {
  // The ids of two of Android's behaviour changes.
  private static final long UNIVERSAL_RESIZABLE_BY_DEFAULT = 357141415;
  private final LocationPackage locationPackage = new LocationPackage(this);
  private static final long DISABLE_OPT_OUT_UNIVERSAL_RESIZABLE_BY_DEFAULT = 447301631;

  final NewerAttributes newer;
  private final Resources resources;
  private final long[] disabledChanges;

  /**
   * {@code apks} are the base and its splits. {@code compatChanges} has lines of a change's id and
   * the first target SDK that gets it.
   */
  public InstalledApp(List<Path> apks, Storage storage, Path compatChanges) throws IOException {
    super(parse(apks), storage);
    Path apk = apks.getFirst();
    ApplicationInfo info = parsed.applicationInfo;
    info.uid = AppIdentity.UID;
    info.flags |= ApplicationInfo.FLAG_INSTALLED;
    if (info.processName == null) {
      info.processName = info.packageName;
    }
    info.sourceDir = apk.toString();
    info.publicSourceDir = info.sourceDir;
    info.nativeLibraryDir = apk.resolveSibling("lib").toString();
    info.storageUuid = StorageManager.UUID_DEFAULT;
    AssetManager assets = new AssetManager();
    assets.addAssetPath(info.sourceDir);
    if (parsed.splitCodePaths != null) {
      info.splitSourceDirs = parsed.splitCodePaths;
      info.splitPublicSourceDirs = parsed.splitCodePaths;
      info.splitNames = parsed.splitNames;
      // One loader holds the classes of all splits, so none is loaded on its own.
      info.privateFlags &= ~ApplicationInfo.PRIVATE_FLAG_ISOLATED_SPLIT_LOADING;
      info.splitDependencies = null;
      Arrays.stream(parsed.splitCodePaths).forEach(assets::addAssetPath);
    }
    resources = new Resources(assets, null, null);
    newer = new NewerAttributes(resources, parsed);
    disabledChanges =
        Files.readAllLines(compatChanges).stream()
            .map(line -> line.split(" "))
            .filter(change -> Long.parseLong(change[1]) > info.targetSdkVersion)
            .mapToLong(change -> Long.parseLong(change[0]))
            .sorted()
            .toArray();
  }

  private static PackageParser.Package parse(List<Path> apks) throws IOException {
    Path apk = apks.getFirst();
    try {
      return new PackageParser()
          .parsePackage((apks.size() > 1 ? apk.getParent() : apk).toFile(), 0);
    } catch (PackageParser.PackageParserException e) {
      throw new IOException("Android would not install this app: " + e.getMessage(), e);
    }
  }

  /** The behaviour changes that Android withholds from an app of this target SDK, sorted. */
  public long[] disabledChanges() {
    return disabledChanges.clone();
  }

  public boolean getsChange(long change) {
    return Arrays.binarySearch(disabledChanges, change) < 0;
  }

  /** Whether a large screen passes over the orientation that the activity asks for. */
  public boolean followsLargeScreens(ActivityInfo activity) {
    boolean mayOptOut =
        Build.VERSION.SDK_INT < 37 || !getsChange(DISABLE_OPT_OUT_UNIVERSAL_RESIZABLE_BY_DEFAULT);
    return Build.VERSION.SDK_INT >= 36
        && getsChange(UNIVERSAL_RESIZABLE_BY_DEFAULT)
        && parsed.applicationInfo.category != ApplicationInfo.CATEGORY_GAME
        && !(mayOptOut && (restrictsResizing(null) || restrictsResizing(activity.name)));
  }

  private boolean restrictsResizing(String component) {
    return newer
        .property("android.window.PROPERTY_COMPAT_ALLOW_RESTRICTED_RESIZABILITY", component)
        .filter(PackageManager.Property::getBoolean)
        .isPresent();
  }

  /** Whether the activity's theme lets the one below show through. */
  public boolean isTranslucent(ActivityInfo activity) {
    Resources.Theme theme = resources.newTheme();
    theme.applyStyle(Resources.selectDefaultTheme(activity.getThemeResource(), targetSdk()), true);
    TypedArray window = theme.obtainStyledAttributes(R.styleable.Window);
    try {
      return ActivityInfo.isTranslucentOrFloating(window);
    } finally {
      window.recycle();
    }
  }

  /** It outlives each install, since it reads all of the app's code. */
  LocationPackage locationPackage() {
    return locationPackage;
  }
}
