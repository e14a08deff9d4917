package capuchin.system.providers;

import android.Manifest;
import android.content.ComponentName;
import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import android.provider.Settings;
import capuchin.system.binder.Refusal;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;
import capuchin.system.packages.Permissions;
import capuchin.system.packages.SpecialAccess;
import capuchin.system.providers.media.SampleFiles;
import java.io.File;
import java.io.FileNotFoundException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The system, secure and global settings. */
public final class SettingsProvider extends ContentProvider {
  private static final String VALUE = Settings.NameValueTable.VALUE;

  /** By table and name, as in {@code secure/android_id}. */
  private final Map<String, String> values;

  private final CoreServices core;

  public SettingsProvider(CoreServices core, Map<String, String> values) {
    this.core = core;
    this.values = values;
  }

  /** The settings of a new phone. */
  public static Map<String, String> defaults() {
    Map<String, String> values = new HashMap<>();
    values.put("secure/android_id", "3f9a1c0e5b7d2468");
    values.put("secure/default_input_method", "com.android.inputmethod.latin/.LatinIME");
    values.put("secure/enabled_input_methods", "com.android.inputmethod.latin/.LatinIME");
    values.put("secure/accessibility_enabled", "0");
    values.put("secure/location_mode", "3");
    values.put("secure/location_providers_allowed", "gps,network");
    values.put("system/accelerometer_rotation", "1");
    values.put("system/user_rotation", "0");
    values.put("system/font_scale", "1.0");
    values.put("system/haptic_feedback_enabled", "1");
    values.put("system/screen_brightness", "102");
    values.put("system/screen_brightness_mode", "0");
    values.put("system/screen_off_timeout", "60000");
    String tone = "content://media/internal/audio/media/" + SampleFiles.idOf(SampleFiles.RINGTONE);
    values.put("system/ringtone", tone);
    values.put("system/notification_sound", tone);
    values.put("system/alarm_alert", tone);
    values.put("global/airplane_mode_on", "0");
    values.put("global/auto_time", "1");
    values.put("global/device_provisioned", "1");
    values.put("global/device_name", "Phone");
    return values;
  }

  /** Keeps the settings that tell of special access up to date. */
  static void follow(SpecialAccess special, Map<String, String> values) {
    special.onGrant(
        access -> {
          String services =
              special.services(access).stream()
                  .map(ComponentName::flattenToString)
                  .collect(Collectors.joining(":"));
          if (access == Access.NOTIFICATION_LISTENER) {
            values.put("secure/enabled_notification_listeners", services);
          } else if (access == Access.ACCESSIBILITY) {
            values.put("secure/enabled_accessibility_services", services);
            values.put("secure/accessibility_enabled", "1");
          }
        });
  }

  @Override
  public boolean onCreate() {
    return true;
  }

  /** {@code Settings} calls {@code GET_table} and {@code PUT_table}. */
  @Override
  public Bundle call(String method, String name, Bundle extras) {
    String key = method.substring(method.indexOf('_') + 1) + "/" + name;
    if (method.startsWith("PUT_")) {
      enforceWrite(key);
      values.put(key, extras.getString(VALUE));
    } else if (method.startsWith("LIST_")) {
      Bundle none = new Bundle();
      none.putSerializable(VALUE, new HashMap<String, String>());
      return none;
    }
    return Bundle.forPair(VALUE, values.get(key));
  }

  @Override
  public Cursor query(
      Uri uri, String[] projection, String selection, String[] arguments, String order) {
    String path =
        uri.getPath().substring(1)
            + (arguments != null && arguments.length == 1 ? "/" + arguments[0] : "");
    MatrixCursor cursor =
        new MatrixCursor(projection != null ? projection : new String[] {"_id", "name", VALUE});
    new TreeMap<>(values)
        .forEach(
            (key, value) -> {
              if (key.equals(path) || key.startsWith(path + "/")) {
                cursor
                    .newRow()
                    .add("_id", cursor.getCount())
                    .add("name", key.substring(key.indexOf('/') + 1))
                    .add(VALUE, value);
              }
            });
    return cursor;
  }

  @Override
  public String getType(Uri uri) {
    return null;
  }

  @Override
  public Uri insert(Uri table, ContentValues row) {
    Uri uri = Uri.withAppendedPath(table, row.getAsString("name"));
    enforceWrite(uri.getPath().substring(1));
    values.put(uri.getPath().substring(1), row.getAsString(VALUE));
    return uri;
  }

  @Override
  public int update(Uri uri, ContentValues row, String selection, String[] arguments) {
    enforceWrite(uri.getPath().substring(1));
    return values.replace(uri.getPath().substring(1), row.getAsString(VALUE)) == null ? 0 : 1;
  }

  @Override
  public int delete(Uri uri, String selection, String[] arguments) {
    enforceWrite(uri.getPath().substring(1));
    return values.remove(uri.getPath().substring(1)) == null ? 0 : 1;
  }

  /** The only files are the copies of the default sounds. */
  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    if (!uri.getPath().endsWith("_cache")) {
      throw Refusal.of(new FileNotFoundException("Direct file access no longer supported"));
    }
    File tone = core.storage().shared().resolve(SampleFiles.RINGTONE.path()).toFile();
    return ParcelFileDescriptor.open(tone, ParcelFileDescriptor.MODE_READ_ONLY);
  }

  private void enforceWrite(String key) {
    Permissions permissions = core.permissions();
    if (!key.startsWith("system")) {
      permissions.enforce("writing to settings", Manifest.permission.WRITE_SECURE_SETTINGS);
    } else if (!permissions.holds(Manifest.permission.WRITE_SECURE_SETTINGS)) {
      permissions
          .special()
          .enforce(
              Access.WRITE_SETTINGS,
              core.components().app().packageName()
                  + " was not granted this permission: "
                  + Access.WRITE_SETTINGS.permission);
    }
  }
}
