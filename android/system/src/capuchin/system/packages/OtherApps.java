package capuchin.system.packages;

import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.os.Build;
import android.os.Bundle;
import android.os.Process;
import android.speech.RecognizerIntent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The rest of an ordinary phone's apps, as one app that takes every intent that they would.
 *
 * <p>It errs towards taking an intent, since one that nobody takes can crash the sender.
 */
public final class OtherApps {
  public static final String PACKAGE = "com.android.other";

  private static final Set<String> SCHEMES =
      Set.of(
          "http",
          "https",
          "mailto",
          "tel",
          "sms",
          "smsto",
          "mms",
          "mmsto",
          "geo",
          "market",
          "content",
          "file",
          "google.navigation",
          "google.streetview",
          "vnd.youtube",
          "rtsp",
          "package",
          "about");

  /** Screens of Android's own apps that others try to open, but may not. */
  private static final Set<String> UNEXPORTED = Set.of("com.android.settings.SubSettings");

  private OtherApps() {}

  /** Whether a package of this name comes with the phone. Google Play services do not. */
  public static boolean isPreinstalled(String packageName) {
    return packageName.equals("android")
        || packageName.startsWith("com.android.") && !packageName.equals("com.android.vending");
  }

  /** The activity that would take {@code intent} from the app of that name, or null. */
  public static ResolveInfo resolve(Intent intent, String type, String appName) {
    if (!takes(intent, type, appName)) {
      return null;
    }
    ComponentName name = intent.getComponent();
    ResolveInfo resolved = new ResolveInfo();
    resolved.isDefault = true;
    resolved.activityInfo =
        activityInfo(name != null ? name : new ComponentName(PACKAGE, PACKAGE + ".Main"));
    if (RecognizerIntent.ACTION_WEB_SEARCH.equals(intent.getAction())) {
      resolved.activityInfo.metaData = new Bundle();
      resolved.activityInfo.metaData.putString(
          RecognizerIntent.DETAILS_META_DATA, PACKAGE + ".Speech");
    }
    return resolved;
  }

  /** What they add to the result of an ordered broadcast, if any of them takes it. */
  public static Optional<Bundle> answerTo(Intent broadcast) {
    if (!RecognizerIntent.ACTION_GET_LANGUAGE_DETAILS.equals(broadcast.getAction())) {
      return Optional.empty();
    }
    String language = Locale.getDefault().toLanguageTag();
    Bundle details = new Bundle();
    details.putString(RecognizerIntent.EXTRA_LANGUAGE_PREFERENCE, language);
    details.putStringArrayList(
        RecognizerIntent.EXTRA_SUPPORTED_LANGUAGES, new ArrayList<>(List.of(language)));
    return Optional.of(details);
  }

  /** Whether a person would send this to another app even when the sender could take it too. */
  public static boolean isUsuallyTheirs(Intent intent) {
    return "http".equals(intent.getScheme())
        || "https".equals(intent.getScheme())
        || Intent.ACTION_SEND.equals(intent.getAction())
        || intent.hasCategory(Intent.CATEGORY_HOME);
  }

  public static ProviderInfo providerInfo(String authority) {
    ProviderInfo info = new ProviderInfo();
    info.packageName = PACKAGE;
    info.name = PACKAGE + "." + authority;
    info.authority = authority;
    info.exported = true;
    info.applicationInfo = applicationInfo(PACKAGE);
    return info;
  }

  static ActivityInfo activityInfo(ComponentName name) {
    ActivityInfo info = new ActivityInfo();
    info.packageName = name.getPackageName();
    info.name = name.getClassName();
    info.exported = !UNEXPORTED.contains(info.name);
    info.applicationInfo = applicationInfo(info.packageName);
    info.nonLocalizedLabel = info.applicationInfo.nonLocalizedLabel;
    info.processName = info.packageName;
    return info;
  }

  static ApplicationInfo applicationInfo(String packageName) {
    ApplicationInfo info = new ApplicationInfo();
    info.packageName = packageName;
    info.processName = packageName;
    info.nonLocalizedLabel = packageName.equals("android") ? "Android System" : "Other app";
    info.flags = ApplicationInfo.FLAG_SYSTEM | ApplicationInfo.FLAG_INSTALLED;
    info.uid = Process.SYSTEM_UID;
    info.targetSdkVersion = Build.VERSION.SDK_INT;
    info.sourceDir = "/system/framework/framework-res.apk";
    info.publicSourceDir = info.sourceDir;
    return info;
  }

  private static boolean takes(Intent intent, String type, String appName) {
    String target =
        intent.getComponent() != null
            ? intent.getComponent().getPackageName()
            : intent.getPackage();
    if (target != null) {
      return !target.equals(appName) && target.matches("android|com\\.(google\\.)?android\\..*");
    }
    String action = intent.getAction();
    if (action == null
        || action.equals(Intent.ACTION_VIEW)
        || action.equals(Intent.ACTION_SENDTO)) {
      return type != null || intent.getScheme() != null && SCHEMES.contains(intent.getScheme());
    }
    return action.startsWith("android.") || action.startsWith("com.android.");
  }
}
