package capuchin.system.packages;

import android.Manifest.permission_group;
import android.content.pm.PermissionInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The groups of the dangerous permissions, which the framework's manifest no longer names. */
public final class PermissionGroups {
  private static final Map<String, String> PATTERNS =
      Map.ofEntries(
          Map.entry(permission_group.ACTIVITY_RECOGNITION, "ACTIVITY_RECOGNITION"),
          Map.entry(permission_group.CALENDAR, "(READ|WRITE)_CALENDAR"),
          Map.entry(permission_group.CALL_LOG, "(READ|WRITE)_CALL_LOG|PROCESS_OUTGOING_CALLS"),
          Map.entry(permission_group.CAMERA, "CAMERA"),
          Map.entry(permission_group.CONTACTS, "(READ|WRITE)_CONTACTS|GET_ACCOUNTS"),
          Map.entry(permission_group.LOCATION, "ACCESS_(FINE|COARSE|BACKGROUND)_LOCATION"),
          Map.entry(permission_group.MICROPHONE, "RECORD_AUDIO"),
          Map.entry(
              permission_group.NEARBY_DEVICES,
              "BLUETOOTH_(SCAN|CONNECT|ADVERTISE)|UWB_RANGING|NEARBY_WIFI_DEVICES"),
          Map.entry(permission_group.NOTIFICATIONS, "POST_NOTIFICATIONS"),
          Map.entry(
              permission_group.PHONE,
              "READ_PHONE_(STATE|NUMBERS)|CALL_PHONE|USE_SIP|ANSWER_PHONE_CALLS|ACCEPT_HANDOVER"),
          Map.entry(permission_group.READ_MEDIA_AURAL, "READ_MEDIA_AUDIO"),
          Map.entry(
              permission_group.READ_MEDIA_VISUAL,
              "READ_MEDIA_(IMAGES|VIDEO|VISUAL_USER_SELECTED)|ACCESS_MEDIA_LOCATION"),
          Map.entry(permission_group.SENSORS, "BODY_SENSORS(_BACKGROUND)?"),
          Map.entry(
              permission_group.SMS,
              "(SEND|RECEIVE|READ)_SMS|RECEIVE_(MMS|WAP_PUSH)|READ_CELL_BROADCASTS"),
          Map.entry(permission_group.STORAGE, "(READ|WRITE)_EXTERNAL_STORAGE"));

  private PermissionGroups() {}

  public static Optional<String> of(String permission) {
    return PATTERNS.keySet().stream().filter(group -> holds(group, permission)).findFirst();
  }

  public static List<String> membersOf(String group) {
    return PermissionCatalog.platform(PermissionInfo.class)
        .map(info -> info.name)
        .filter(name -> PATTERNS.containsKey(group) && holds(group, name))
        .toList();
  }

  private static boolean holds(String group, String permission) {
    return permission.matches("android\\.permission\\.(" + PATTERNS.get(group) + ")");
  }
}
