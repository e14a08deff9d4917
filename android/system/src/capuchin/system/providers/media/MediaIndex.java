package capuchin.system.providers.media;

import android.content.ContentValues;
import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import android.graphics.BitmapFactory;
import android.provider.MediaStore.Files.FileColumns;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Keeps the table of files in step with shared storage. */
record MediaIndex(SQLiteDatabase db, Path shared, String app) {
  void addSamples() {
    for (SampleFiles.Sample sample : SampleFiles.ALL) {
      ContentValues row = describe(shared.resolve(sample.path()).toFile());
      if (sample.type().matches("(audio|video)/.*")) {
        row.put("duration", SampleMedia.MILLIS);
      }
      if (sample == SampleFiles.FILM) {
        row.put("width", SampleMedia.FILM_WIDTH);
        row.put("height", SampleMedia.FILM_HEIGHT);
      }
      db.insertOrThrow("files", null, row);
    }
  }

  /** Files that are new here can only be the app's. */
  void refresh() {
    Map<String, File> found = new TreeMap<>();
    collect(shared.toFile(), found);
    try (Cursor rows = db.rawQuery("SELECT _id, _data, _size FROM files", null)) {
      while (rows.moveToNext()) {
        File file =
            Objects.requireNonNullElseGet(
                found.remove(rows.getString(1)), () -> new File(rows.getString(1)));
        String row = "_id = " + rows.getLong(0);
        if (!file.exists() && !rows.isNull(2)) {
          db.delete("files", row, null);
        } else if (file.exists() && (rows.isNull(2) || rows.getLong(2) != file.length())) {
          db.update("files", measure(file), row, null);
        }
      }
    }
    for (File file : found.values()) {
      ContentValues row = describe(file);
      row.put("owner_package_name", app);
      db.insertOrThrow("files", null, row);
    }
  }

  ContentValues describe(File file) {
    ContentValues row = locate(file);
    String type = SampleFiles.typeOf(file.getName());
    String folder = row.getAsString("relative_path");
    row.put("title", file.getName().replaceFirst("\\.[^.]*$", ""));
    row.put("title_key", row.getAsString("title").toLowerCase(Locale.ROOT));
    row.put("mime_type", type);
    row.put("media_type", mediaTypeOf(type));
    row.put(
        "date_added", (file.exists() ? file.lastModified() : System.currentTimeMillis()) / 1000);
    row.put("is_download", folder.startsWith("Download/"));
    if (type.startsWith("audio/")) {
      boolean tone = folder.matches("(Ringtones|Alarms|Notifications)/.*");
      row.put("is_music", !tone);
      List.of("is_ringtone", "is_alarm", "is_notification").forEach(use -> row.put(use, tone));
    }
    if (file.exists()) {
      row.putAll(measure(file));
    }
    return row;
  }

  /** The columns that follow from a file's path. */
  ContentValues locate(File file) {
    ContentValues row = new ContentValues();
    File folder = file.getAbsoluteFile().getParentFile();
    row.put("_data", file.getPath());
    row.put("_display_name", file.getName());
    row.put("relative_path", shared.relativize(folder.toPath()) + "/");
    row.put("bucket_id", folder.getPath().toLowerCase(Locale.ROOT).hashCode());
    row.put("bucket_display_name", folder.getName());
    return row;
  }

  private static int mediaTypeOf(String type) {
    return switch (type.substring(0, type.indexOf('/'))) {
      case "image" -> FileColumns.MEDIA_TYPE_IMAGE;
      case "audio" -> FileColumns.MEDIA_TYPE_AUDIO;
      case "video" -> FileColumns.MEDIA_TYPE_VIDEO;
      default -> FileColumns.MEDIA_TYPE_NONE;
    };
  }

  private static ContentValues measure(File file) {
    ContentValues row = new ContentValues();
    row.put("_size", file.length());
    row.put("date_modified", file.lastModified() / 1000);
    row.put("datetaken", file.lastModified());
    if (SampleFiles.typeOf(file.getName()).startsWith("image/")) {
      BitmapFactory.Options bounds = new BitmapFactory.Options();
      bounds.inJustDecodeBounds = true;
      BitmapFactory.decodeFile(file.getPath(), bounds);
      row.put("width", Math.max(bounds.outWidth, 0));
      row.put("height", Math.max(bounds.outHeight, 0));
    }
    return row;
  }

  private void collect(File folder, Map<String, File> found) {
    for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
      if (file.getName().startsWith(".") || file.toPath().equals(shared.resolve("Android/data"))) {
        continue;
      }
      if (file.isDirectory()) {
        collect(file, found);
      } else {
        found.put(file.getPath(), file);
      }
    }
  }
}
