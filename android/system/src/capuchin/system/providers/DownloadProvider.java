package capuchin.system.providers;

import android.Manifest;
import android.app.DownloadManager;
import android.content.ContentProvider;
import android.content.ContentUris;
import android.content.ContentValues;
import android.content.Intent;
import android.database.Cursor;
import android.database.DatabaseUtils;
import android.database.MatrixCursor;
import android.database.sqlite.SQLiteDatabase;
import android.net.Uri;
import android.provider.Downloads;
import capuchin.jvm.Phone;
import capuchin.jvm.VirtualClock;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.components.CoreServices;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** What stands behind {@code DownloadManager}. Every download fails, as if the server were down. */
final class DownloadProvider extends ContentProvider {
  private static final String TABLE = "downloads";
  private static final Duration FAILS_AFTER = Duration.ofSeconds(1);
  private static final String SCHEMA =
      "CREATE TABLE IF NOT EXISTS downloads (_id INTEGER PRIMARY KEY AUTOINCREMENT, uri, _data,"
          + " hint, title DEFAULT '', description DEFAULT '', mimetype, destination,"
          + " mediaprovider_uri, status INTEGER, lastmod, total_bytes DEFAULT -1, current_bytes"
          + " DEFAULT 0, allow_write, deleted INTEGER DEFAULT 0, is_visible_in_downloads_ui INTEGER"
          + " DEFAULT 1, local_filename, media_type, total_size DEFAULT -1, bytes_so_far DEFAULT 0,"
          + " last_modified_timestamp, local_uri, reason)";
  private static final List<String> COPIED =
      List.of("uri", "hint", "title", "description", "mimetype", "destination");

  private final CoreServices core;

  DownloadProvider(CoreServices core) {
    this.core = core;
  }

  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public Uri insert(Uri uri, ContentValues request) {
    core.permissions().enforce("a download", Manifest.permission.INTERNET);
    if (Phone.hasServers()) {
      Limits.record(LimitKind.DOWNLOAD);
    }
    ContentValues row = new ContentValues();
    COPIED.stream()
        .filter(request::containsKey)
        .forEach(name -> row.put(name, request.getAsString(name)));
    row.put(DownloadManager.COLUMN_MEDIA_TYPE, row.getAsString(Downloads.Impl.COLUMN_MIME_TYPE));
    row.put(DownloadManager.COLUMN_LAST_MODIFIED_TIMESTAMP, VirtualClock.wallMillis());
    row.put(Downloads.Impl.COLUMN_LAST_MODIFICATION, VirtualClock.wallMillis());
    // A download that the app made itself is only recorded.
    boolean done =
        Objects.equals(
            request.getAsInteger(Downloads.Impl.COLUMN_DESTINATION),
            Downloads.Impl.DESTINATION_NON_DOWNLOADMANAGER_DOWNLOAD);
    row.put(
        Downloads.Impl.COLUMN_STATUS,
        done ? Downloads.Impl.STATUS_SUCCESS : Downloads.Impl.STATUS_HTTP_DATA_ERROR);
    try (SQLiteDatabase database = open()) {
      long id = database.insertOrThrow(TABLE, null, row);
      Intent ended =
          new Intent(DownloadManager.ACTION_DOWNLOAD_COMPLETE)
              .setPackage(core.components().app().packageName())
              .putExtra(DownloadManager.EXTRA_DOWNLOAD_ID, id);
      if (!done) {
        core.timers().after(FAILS_AFTER, () -> core.broadcasts().send(ended));
      }
      return ContentUris.withAppendedId(Downloads.Impl.CONTENT_URI, id);
    }
  }

  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] arguments, String order) {
    try (SQLiteDatabase database = open();
        Cursor rows =
            database.query(TABLE, columns, within(uri, where), arguments, null, null, order)) {
      MatrixCursor copy = new MatrixCursor(rows.getColumnNames());
      while (rows.moveToNext()) {
        copy.addRow(IntStream.range(0, rows.getColumnCount()).mapToObj(rows::getString).toArray());
      }
      return copy;
    }
  }

  @Override
  public int delete(Uri uri, String where, String[] arguments) {
    try (SQLiteDatabase database = open()) {
      return database.delete(TABLE, within(uri, where), arguments);
    }
  }

  /** Only hidden methods of the manager change a download. */
  @Override
  public int update(Uri uri, ContentValues values, String where, String[] arguments) {
    Limits.record(LimitKind.DOWNLOAD_CHANGE);
    return 0;
  }

  @Override
  public String getType(Uri uri) {
    return "vnd.android.cursor.dir/download";
  }

  private SQLiteDatabase open() {
    File folder = core.storage().dataOf("com.android.providers.downloads").toFile();
    folder.mkdirs();
    SQLiteDatabase database =
        SQLiteDatabase.openOrCreateDatabase(new File(folder, "downloads.db"), null);
    database.execSQL(SCHEMA);
    return database;
  }

  private static String within(Uri uri, String where) {
    return uri.getPathSegments().size() < 2
        ? where
        : DatabaseUtils.concatenateWhere(where, "_id = " + ContentUris.parseId(uri));
  }
}
