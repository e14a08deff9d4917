package capuchin.system.packages;

import android.Manifest.permission;
import android.content.pm.PackageManager;
import android.os.Build;
import capuchin.system.binder.Refusal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The permissions that the app holds. It gets those of its manifest when it is installed, except
 * that from target SDK 23 it must ask the person for the dangerous ones.
 */
@SuppressWarnings("deprecation") // Old apps use old permissions.
public final class Permissions {
  private static final Set<String> DANGEROUS =
      Set.of(
          permission.ACCEPT_HANDOVER,
          permission.ACCESS_BACKGROUND_LOCATION,
          permission.ACCESS_COARSE_LOCATION,
          permission.ACCESS_FINE_LOCATION,
          permission.ACCESS_MEDIA_LOCATION,
          permission.ACTIVITY_RECOGNITION,
          permission.ANSWER_PHONE_CALLS,
          permission.BLUETOOTH_ADVERTISE,
          permission.BLUETOOTH_CONNECT,
          permission.BLUETOOTH_SCAN,
          permission.BODY_SENSORS,
          permission.CALL_PHONE,
          permission.CAMERA,
          permission.GET_ACCOUNTS,
          permission.NEARBY_WIFI_DEVICES,
          permission.POST_NOTIFICATIONS,
          permission.PROCESS_OUTGOING_CALLS,
          permission.READ_CALENDAR,
          permission.READ_CALL_LOG,
          permission.READ_CONTACTS,
          permission.READ_EXTERNAL_STORAGE,
          permission.READ_MEDIA_AUDIO,
          permission.READ_MEDIA_IMAGES,
          permission.READ_MEDIA_VIDEO,
          permission.READ_MEDIA_VISUAL_USER_SELECTED,
          permission.READ_PHONE_NUMBERS,
          permission.READ_PHONE_STATE,
          permission.READ_SMS,
          permission.RECEIVE_MMS,
          permission.RECEIVE_SMS,
          permission.RECORD_AUDIO,
          permission.SEND_SMS,
          permission.USE_SIP,
          permission.WRITE_CALENDAR,
          permission.WRITE_CALL_LOG,
          permission.WRITE_CONTACTS,
          permission.WRITE_EXTERNAL_STORAGE);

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

  private final int targetSdk;
  private final Set<String> declared;
  private final Set<String> granted = new HashSet<>();
  private final Map<String, Integer> refusals = new HashMap<>();

  public Permissions(InstalledApp app) {
    targetSdk = app.targetSdk();
    declared = new HashSet<>(app.parsed.requestedPermissions);
    addImplied(declared);
    app.parsed.requestedPermissions.stream()
        .filter(name -> targetSdk < Build.VERSION_CODES.M || !DANGEROUS.contains(name))
        .forEach(granted::add);
    if (targetSdk < Build.VERSION_CODES.TIRAMISU) {
      granted.add(permission.POST_NOTIFICATIONS);
    }
    addImplied(granted);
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
    return declared.contains(name)
        && !holds(name)
        && !retired
        && refusals.getOrDefault(name, 0) < MAX_REFUSALS;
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
    allowed.forEach(name -> answer(name, true));
  }

  boolean needsRationale(String name) {
    return isOpenQuestion(name) && refusals.containsKey(name);
  }

  Set<String> granted() {
    return Set.copyOf(granted);
  }

  private void addImplied(Set<String> names) {
    for (Split split : SPLITS) {
      if (targetSdk < split.belowSdk() && names.contains(split.old())) {
        names.addAll(split.implied());
      }
    }
  }
}
