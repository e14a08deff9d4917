package capuchin.system.packages;

import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.PackageInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.os.Bundle;
import android.os.Process;
import android.speech.RecognizerIntent;
import capuchin.system.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The rest of an ordinary phone's apps, which {@code other-apps.txt} lists.
 *
 * <p>They err towards taking an intent, since one that nobody takes can crash the sender.
 */
public final class OtherApps {
  public static final String BROWSER = "com.android.chrome";
  public static final String DIALER = "com.android.dialer";
  public static final String PERMISSION_CONTROLLER = "com.android.permissioncontroller";

  private static final List<OtherApp> ALL = read();

  /** An intent for one of these categories asks which apps have such an entry. */
  private static final Set<String> ENTRIES =
      Set.of(Intent.CATEGORY_LAUNCHER, Intent.CATEGORY_LEANBACK_LAUNCHER, Intent.CATEGORY_INFO);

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

  private OtherApps() {}

  /** The activity that would take {@code intent} from the app of that name, or null. */
  public static ResolveInfo resolve(Intent intent, String type, String appName) {
    List<ResolveInfo> all = activities(intent, type, appName);
    return all.isEmpty() ? null : all.getFirst();
  }

  /** The services or the receivers that take {@code intent}, each with its filter. */
  public static List<ResolveInfo> components(Components.Kind kind, Intent intent) {
    String target = targetOf(intent);
    return ALL.stream()
        .filter(app -> target == null || app.name.equals(target))
        .flatMap(app -> app.components(kind).stream())
        .filter(
            found ->
                intent.getComponent() != null
                    ? intent.getComponent().equals(found.getComponentInfo().getComponentName())
                    : found.filter.hasAction(intent.getAction())
                        && found.filter.matchCategories(intent.getCategories()) == null)
        .toList();
  }

  /** For a provider that the phone has. */
  public static ProviderInfo providerInfo(String authority) {
    return providing(authority).orElse(ALL.getLast()).providerInfo(authority);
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

  public static PackageInfo webView() {
    return named("com.android.webview").orElseThrow().packageInfo(0);
  }

  static List<OtherApp> all() {
    return ALL;
  }

  /** Google Play services are not among them. */
  static Optional<OtherApp> named(String name) {
    return ALL.stream().filter(app -> app.name.equals(name)).findFirst();
  }

  static Optional<OtherApp> providing(String authority) {
    return ALL.stream().filter(app -> app.provides(authority)).findFirst();
  }

  /** Each has a filter. */
  static List<ResolveInfo> activities(Intent sent, String type, String appName) {
    Intent intent =
        sent.getComponent() == null && sent.getSelector() != null ? sent.getSelector() : sent;
    if (!takes(intent, type, appName)) {
      return List.of();
    }
    return takers(intent).stream()
        .filter(app -> !app.name.equals(appName))
        .map(app -> resolved(app, intent))
        .toList();
  }

  private static List<OtherApp> takers(Intent intent) {
    String target = targetOf(intent);
    Set<String> categories = Objects.requireNonNullElse(intent.getCategories(), Set.of());
    Optional<OtherApp> named = named(target);
    if (intent.getComponent() != null) {
      return List.of(named.orElseGet(() -> new OtherApp(target, "Other app", ALL.getLast().uid)));
    } else if (categories.stream().anyMatch(ENTRIES::contains)) {
      List<OtherApp> asked = target == null ? ALL : List.of(named.orElse(ALL.getLast()));
      return asked.stream().filter(app -> categories.stream().anyMatch(app::takes)).toList();
    }
    Stream<String> words =
        Stream.concat(
            categories.stream(), Stream.of("" + intent.getAction(), intent.getScheme() + ":"));
    return List.of(
        named
            .or(
                () ->
                    words.flatMap(word -> ALL.stream().filter(app -> app.takes(word))).findFirst())
            .orElse(ALL.getLast()));
  }

  private static ResolveInfo resolved(OtherApp app, Intent intent) {
    ComponentName name = Objects.requireNonNullElse(intent.getComponent(), app.mainActivity());
    ResolveInfo resolved = new ResolveInfo();
    resolved.isDefault = true;
    resolved.activityInfo = app.activityInfo(name.getClassName());
    resolved.filter =
        new IntentFilter(Objects.requireNonNullElse(intent.getAction(), Intent.ACTION_VIEW));
    resolved.filter.addCategory(Intent.CATEGORY_DEFAULT);
    if (intent.getCategories() != null) {
      intent.getCategories().forEach(resolved.filter::addCategory);
    }
    if (intent.getScheme() != null) {
      resolved.filter.addDataScheme(intent.getScheme());
    }
    if (RecognizerIntent.ACTION_WEB_SEARCH.equals(intent.getAction())) {
      resolved.activityInfo.metaData = new Bundle();
      resolved.activityInfo.metaData.putString(
          RecognizerIntent.DETAILS_META_DATA, app.name + ".Speech");
    }
    return resolved;
  }

  private static List<OtherApp> read() {
    List<OtherApp> apps = new ArrayList<>();
    int uid = Process.SYSTEM_UID;
    for (String line : Table.read("other-apps.txt")) {
      String[] parts = line.strip().split(" ", 2);
      if (line.startsWith(" ")) {
        apps.getLast().declare(parts[0], List.of(parts[1].split(" ")));
      } else {
        apps.add(new OtherApp(parts[0], parts[1], uid));
        if (uid != Process.SYSTEM_UID || parts[0].equals("com.android.settings")) {
          uid = Math.max(uid, Process.FIRST_APPLICATION_UID) + 1;
        }
      }
    }
    return List.copyOf(apps);
  }

  private static String targetOf(Intent intent) {
    return intent.getComponent() != null
        ? intent.getComponent().getPackageName()
        : intent.getPackage();
  }

  private static boolean takes(Intent intent, String type, String appName) {
    String target = targetOf(intent);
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
