package capuchin.system.providers;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.Bundle;
import android.provider.Settings;
import capuchin.system.providers.media.SampleFiles;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The system, secure and global settings. */
public final class SettingsProvider extends ContentProvider {
  private static final String VALUE = Settings.NameValueTable.VALUE;

  /** By table and name, as in {@code secure/android_id}. */
  private final Map<String, String> values;

  public SettingsProvider(Map<String, String> values) {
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

  @Override
  public boolean onCreate() {
    return true;
  }

  /** {@code Settings} calls {@code GET_table} and {@code PUT_table}. */
  @Override
  public Bundle call(String method, String name, Bundle extras) {
    String key = method.substring(method.indexOf('_') + 1) + "/" + name;
    if (method.startsWith("PUT_")) {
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
    values.put(uri.getPath().substring(1), row.getAsString(VALUE));
    return uri;
  }

  @Override
  public int update(Uri uri, ContentValues row, String selection, String[] arguments) {
    return values.replace(uri.getPath().substring(1), row.getAsString(VALUE)) == null ? 0 : 1;
  }

  @Override
  public int delete(Uri uri, String selection, String[] arguments) {
    return values.remove(uri.getPath().substring(1)) == null ? 0 : 1;
  }
}
