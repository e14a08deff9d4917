package capuchin.system.packages;

import android.Manifest.permission;
import android.content.pm.PackageManager;
import android.content.pm.PermissionInfo;
import android.os.Build;
import capuchin.system.binder.Refusal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * The permissions that the app holds. It gets the normal ones of its manifest when it is installed.
 * From target SDK 23 it must ask the person for the dangerous ones.
 */
@SuppressWarnings("deprecation") // Old apps use old permissions.
public final class Permissions {
  /** A permission that Android split off, and gives with the old one to apps below a target SDK. */
  private record Split(String old, int belowSdk, List<String> implied) {}

  private static final List<Split> SPLITS =
      List.of(
          new Split(
              permission.WRITE_EXTERNAL_STORAGE,
              Integer.MAX_VALUE,
              List.of(permission.READ_EXTERNAL_STORAGE)),
          new Split(
              permission.ACCESS_FINE_LOCATION,
              Integer.MAX_VALUE,
              List.of(permission.ACCESS_COARSE_LOCATION)),
          new Split(
              permission.READ_CONTACTS,
              Build.VERSION_CODES.JELLY_BEAN,
              List.of(permission.READ_CALL_LOG)),
          new Split(
              permission.WRITE_CONTACTS,
              Build.VERSION_CODES.JELLY_BEAN,
              List.of(permission.WRITE_CALL_LOG)),
          new Split(
              permission.ACCESS_COARSE_LOCATION,
              Build.VERSION_CODES.Q,
              List.of(permission.ACCESS_BACKGROUND_LOCATION)),
          new Split(
              permission.BLUETOOTH,
              Build.VERSION_CODES.S,
              List.of(
                  permission.BLUETOOTH_CONNECT,
                  permission.BLUETOOTH_SCAN,
                  permission.BLUETOOTH_ADVERTISE)),
          new Split(
              permission.READ_EXTERNAL_STORAGE,
              Build.VERSION_CODES.TIRAMISU,
              List.of(
                  permission.READ_MEDIA_AUDIO,
                  permission.READ_MEDIA_IMAGES,
                  permission.READ_MEDIA_VIDEO,
                  permission.ACCESS_MEDIA_LOCATION)));

  /** After this many refusals Android no longer asks. */
  private static final int MAX_REFUSALS = 2;

  private final ToIntFunction<String> protection;
  private final int targetSdk;
  private final Set<String> declared;
  private final Set<String> granted = new HashSet<>();
  private final Map<String, Integer> refusals = new HashMap<>();
  private final SpecialAccess special;

  public Permissions(Components components) {
    this(components, PermissionCatalog::protectionOf);
  }

  /** {@code protection} gives a permission's {@link PermissionInfo#protectionLevel}. */
  Permissions(Components components, ToIntFunction<String> protection) {
    this.protection = protection;
    AppManifest app = components.app();
    targetSdk = app.targetSdk();
    declared = new HashSet<>(app.parsed.requestedPermissions);
    addImplied(declared);
    app.parsed.requestedPermissions.stream().filter(this::comesWithInstall).forEach(granted::add);
    if (targetSdk < Build.VERSION_CODES.TIRAMISU) {
      granted.add(permission.POST_NOTIFICATIONS);
    }
    addImplied(granted);
    special = new SpecialAccess(components, this);
  }

  public SpecialAccess special() {
    return special;
  }

  public boolean declares(String name) {
    return declared.contains(name);
  }

  /** Whether the app needs the person's consent to it, and lacks that. */
  public boolean awaitsConsent(String name) {
    return declares(name) && !holds(name) && isDangerous(name);
  }

  public boolean holds(String name) {
    return granted.contains(name);
  }

  public int check(String name) {
    return holds(name) ? PackageManager.PERMISSION_GRANTED : PackageManager.PERMISSION_DENIED;
  }

  /** Throws what Android throws when the app holds none of {@code anyOf}. */
  public void enforce(String operation, String... anyOf) {
    if (Arrays.stream(anyOf).noneMatch(this::holds)) {
      throw Refusal.of(
          new SecurityException(
              "Permission Denial: " + operation + " requires " + String.join(" or ", anyOf)));
    }
  }

  /** Whether a request for it would be put to the person. */
  public boolean isOpenQuestion(String name) {
    boolean retired =
        targetSdk >= Build.VERSION_CODES.TIRAMISU
            && (permission.READ_EXTERNAL_STORAGE.equals(name)
                || permission.WRITE_EXTERNAL_STORAGE.equals(name));
    return awaitsConsent(name) && !retired && !isRefusedForGood(name);
  }

  public void answer(String name, boolean allow) {
    if (isOpenQuestion(name) && allow) {
      granted.add(name);
      addImplied(granted);
    } else if (isOpenQuestion(name)) {
      refusals.merge(name, 1, Integer::sum);
    }
  }

  /** Takes the answers that the person has given for good before the app starts. */
  public void decide(List<String> allowed, List<String> denied) {
    denied.forEach(name -> refusals.put(name, MAX_REFUSALS));
    for (String name : allowed) {
      Optional<Access> access = Access.behind(name);
      access.ifPresent(special::grant);
      if (isDangerous(name)) {
        answer(name, true);
      } else if (access.isEmpty() && declares(name) && !isRefusedForGood(name)) {
        granted.add(name);
      }
    }
  }

  /** Grants what a role brings along. */
  public void grantGroups(Set<String> groups) {
    for (String name : declared) {
      if (groups.contains(PermissionGroups.of(name).orElse(""))) {
        answer(name, true);
      }
    }
  }

  /** Of the other apps, only the system itself holds any. */
  static int ofOthers(String packageName) {
    return "android".equals(packageName)
        ? PackageManager.PERMISSION_GRANTED
        : PackageManager.PERMISSION_DENIED;
  }

  boolean isRefusedForGood(String name) {
    return refusals.getOrDefault(name, 0) >= MAX_REFUSALS;
  }

  boolean needsRationale(String name) {
    return isOpenQuestion(name) && refusals.containsKey(name);
  }

  Set<String> granted() {
    return Set.copyOf(granted);
  }

  private boolean comesWithInstall(String name) {
    int level = protection.applyAsInt(name);
    return (level & PermissionInfo.PROTECTION_MASK_BASE) == PermissionInfo.PROTECTION_NORMAL
        || targetSdk < Build.VERSION_CODES.M
            && (isDangerous(name) || (level & PermissionInfo.PROTECTION_FLAG_PRE23) != 0);
  }

  private boolean isDangerous(String name) {
    return (protection.applyAsInt(name) & PermissionInfo.PROTECTION_MASK_BASE)
        == PermissionInfo.PROTECTION_DANGEROUS;
  }

  private void addImplied(Set<String> names) {
    for (Split split : SPLITS) {
      if (targetSdk < split.belowSdk() && names.contains(split.old())) {
        names.addAll(split.implied());
      }
    }
  }
}
