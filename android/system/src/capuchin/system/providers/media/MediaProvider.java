package capuchin.system.providers.media;

import android.Manifest.permission;
import android.content.ClipDescription;
import android.content.ContentResolver;
import android.content.ContentValues;
import android.content.Intent;
import android.content.res.AssetFileDescriptor;
import android.database.Cursor;
import android.database.DatabaseUtils;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import android.provider.MediaStore;
import android.provider.MediaStore.Files.FileColumns;
import android.text.TextUtils;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.binder.Refusal;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;
import capuchin.system.providers.SharedDocuments;
import capuchin.system.providers.UriGrants;
import capuchin.system.providers.sql.Route;
import capuchin.system.providers.sql.Schema;
import capuchin.system.providers.sql.SqlProvider;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The media store. Without a permission the app sees only its own files and the ringtones. */
public final class MediaProvider extends SqlProvider {
  private static final Set<String> FILE_VIEWS =
      Set.of("files", "images", "audio", "video", "members");

  /** What a collection holds, and what it assumes of a new file. */
  private record Kind(int mediaType, String permission, String folder, String type) {}

  private static final Map<String, Kind> KINDS =
      Map.of(
          "images",
              new Kind(
                  FileColumns.MEDIA_TYPE_IMAGE,
                  permission.READ_MEDIA_IMAGES,
                  "Pictures",
                  "image/jpeg"),
          "audio",
              new Kind(
                  FileColumns.MEDIA_TYPE_AUDIO, permission.READ_MEDIA_AUDIO, "Music", "audio/mpeg"),
          "video",
              new Kind(
                  FileColumns.MEDIA_TYPE_VIDEO,
                  permission.READ_MEDIA_VIDEO,
                  "Movies",
                  "video/mp4"));

  public MediaProvider(CoreServices core, UriGrants grants) {
    super(core, grants, MediaStore.AUTHORITY);
  }

  @Override
  protected List<List<Route>> routes() {
    return MediaTables.ROUTES;
  }

  @Override
  protected void create(Schema schema) {
    MediaTables.create(schema);
    index().addSamples();
    MediaTables.tagSamples(schema);
  }

  @Override
  protected String admit(Uri uri, Route route, boolean write) {
    index().refresh();
    if (!FILE_VIEWS.contains(route.view())) {
      return "audio_playlists".equals(route.table())
              || core.permissions().holds(permission.READ_MEDIA_AUDIO)
              || route.table() != null
          ? "1"
          : "0";
    }
    if (uri.getPathSegments().getFirst().equals(MediaStore.VOLUME_INTERNAL)) {
      return "is_ringtone";
    }
    if (grants.covers(uri)
        || core.permissions().special().has(Access.ALL_FILES)
        || core.components().app().targetSdk() < Build.VERSION_CODES.R
            && core.permissions().holds(permission.READ_EXTERNAL_STORAGE)) {
      return "1";
    }
    return "is_ringtone OR owner_package_name = '"
        + core.components().app().packageName()
        + "'"
        + KINDS.values().stream()
            .filter(kind -> core.permissions().holds(kind.permission()))
            .map(kind -> " OR media_type = " + kind.mediaType())
            .sorted()
            .collect(Collectors.joining());
  }

  @Override
  protected void inserting(Uri uri, Route route, ContentValues row) {
    if (route.view().equals("members")) {
      row.put("playlist_id", uri.getPathSegments().get(3));
    } else if (route.table().equals("files")) {
      Kind kind = KINDS.get(route.view());
      ContentValues given = new ContentValues(row);
      File file =
          TextUtils.isEmpty(row.getAsString("_data"))
              ? newFile(row, kind)
              : new File(row.getAsString("_data"));
      db().delete("files", "_data = ?", new String[] {file.getPath()});
      row.putAll(index().describe(file));
      given.remove("_size");
      row.putAll(given);
      row.putAll(index().locate(file));
      row.put("owner_package_name", core.components().app().packageName());
      if (kind != null) {
        row.put("media_type", kind.mediaType());
      }
    }
  }

  @Override
  protected void updating(Route route, long id, ContentValues changes) {
    if (!route.table().equals("files")) {
      return;
    }
    File file = fileOf(id);
    String folder = changes.getAsString("relative_path");
    String name = Objects.requireNonNullElse(changes.getAsString("_display_name"), file.getName());
    File moved = new File(folder == null ? file.getParentFile() : folder(folder), name);
    if (changes.getAsString("_data") == null && file.renameTo(moved)) {
      changes.putAll(index().locate(moved));
    }
  }

  @Override
  protected void deleting(Route route, long id) {
    if (route.table().equals("files")) {
      fileOf(id).delete();
    }
  }

  @Override
  public String getType(Uri uri) {
    String type = super.getType(uri);
    if (type == null || !uri.getPath().matches(".*/(media|file|downloads)/\\d+")) {
      return type;
    }
    return transact(
        () ->
            DatabaseUtils.stringForQuery(
                db(),
                "SELECT (SELECT mime_type FROM files WHERE _id = ?)",
                new String[] {uri.getLastPathSegment()}));
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    if (super.getType(uri) == null || !uri.getPath().matches(".*/(media|file|downloads)/\\d+")) {
      throw Refusal.of(new FileNotFoundException("No item at " + uri));
    }
    try (Cursor row = query(uri, new String[] {"_data"}, null, null)) {
      if (row.moveToFirst()) {
        return ParcelFileDescriptor.open(
            new File(row.getString(0)), ParcelFileDescriptor.parseMode(mode));
      }
    }
    if (transact(
            () -> DatabaseUtils.queryNumEntries(db(), "files", "_id = " + uri.getLastPathSegment()))
        > 0) {
      throw Refusal.of(
          new SecurityException(
              core.components().app().packageName() + " has no access to " + uri));
    }
    throw Refusal.of(new FileNotFoundException("No item at " + uri));
  }

  /** A picture is its own thumbnail, and the sample photo stands for that of a film. */
  @Override
  public AssetFileDescriptor openTypedAssetFile(Uri uri, String filter, Bundle options)
      throws FileNotFoundException {
    if (options != null
        && options.containsKey(ContentResolver.EXTRA_SIZE)
        && !String.valueOf(getType(uri)).startsWith("image/")) {
      if (!String.valueOf(getType(uri)).startsWith("video/")) {
        throw Refusal.of(new FileNotFoundException("No thumbnail for " + uri));
      }
      File photo = core.storage().shared().resolve(SampleFiles.PHOTO.path()).toFile();
      return new AssetFileDescriptor(
          ParcelFileDescriptor.open(photo, ParcelFileDescriptor.MODE_READ_ONLY),
          0,
          AssetFileDescriptor.UNKNOWN_LENGTH);
    }
    return openAssetFile(uri, "r");
  }

  @Override
  public Bundle call(String method, String argument, Bundle extras) {
    Bundle answer = new Bundle();
    switch (method) {
      case "get_version" -> answer.putString(Intent.EXTRA_TEXT, "1");
      case "get_generation" -> answer.putLong(Intent.EXTRA_INDEX, 1);
      case "is_system_gallery", "is_current_cloud_provider", "is_supported_cloud_provider" -> {
        // An answer without its flag says no.
      }
      case "scan_volume" -> announce(MediaStore.AUTHORITY_URI);
      case "scan_file" -> answer.putParcelable(Intent.EXTRA_STREAM, transact(() -> scan(argument)));
      default ->
          throw Limits.mark(
              new UnsupportedOperationException(method), LimitKind.MEDIA_STORE_CALL, method);
    }
    return answer;
  }

  private Uri scan(String path) {
    index().refresh();
    announce(MediaStore.AUTHORITY_URI);
    String canonical = path.replaceFirst("^/sdcard", core.storage().shared().toString());
    try (Cursor row =
        db().rawQuery(
                "SELECT _id, media_type FROM files WHERE _data = ?", new String[] {canonical})) {
      if (!row.moveToFirst()) {
        return null;
      }
      String collection =
          KINDS.keySet().stream()
              .filter(name -> KINDS.get(name).mediaType() == row.getInt(1))
              .map(name -> name + "/media")
              .findAny()
              .orElse("file");
      return Uri.parse("content://media/external_primary/" + collection + "/" + row.getLong(0));
    }
  }

  /** {@code kind} is null for files in general. */
  private File newFile(ContentValues row, Kind kind) {
    String name =
        Objects.toString(
            row.getAsString("_display_name"), String.valueOf(System.currentTimeMillis()));
    String type =
        Objects.requireNonNullElse(row.getAsString("mime_type"), SampleFiles.typeOf(name));
    if (kind != null && type.equals(ClipDescription.MIMETYPE_UNKNOWN)) {
      type = kind.type();
    }
    File folder =
        folder(
            Objects.toString(
                row.getAsString("relative_path"), kind == null ? "Download" : kind.folder()));
    try {
      return SharedDocuments.create(folder, type, name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private File folder(String relativePath) {
    File folder = new File(core.storage().shared().toFile(), relativePath);
    folder.mkdirs();
    return folder;
  }

  private File fileOf(long id) {
    return new File(
        DatabaseUtils.stringForQuery(db(), "SELECT _data FROM files WHERE _id = " + id, null));
  }

  private MediaIndex index() {
    return new MediaIndex(db(), core.storage().shared(), core.components().app().packageName());
  }
}
