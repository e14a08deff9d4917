package capuchin.system.providers;

import android.Manifest.permission;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ProviderInfo;
import android.content.res.AssetFileDescriptor;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.graphics.Point;
import android.net.Uri;
import android.os.CancellationSignal;
import android.os.FileUtils;
import android.os.ParcelFileDescriptor;
import android.provider.DocumentsContract;
import android.provider.DocumentsContract.Document;
import android.provider.DocumentsProvider;
import capuchin.system.binder.Refusal;
import capuchin.system.process.Storage;
import capuchin.system.providers.media.SampleFiles;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/** Shared storage as the document pickers show it. The app reaches only what it was handed. */
public final class SharedDocuments extends DocumentsProvider {
  public static final String AUTHORITY = "com.android.externalstorage.documents";

  private static final String ROOT = "primary:";
  private static final String[] COLUMNS = {
    Document.COLUMN_DOCUMENT_ID,
    Document.COLUMN_MIME_TYPE,
    Document.COLUMN_DISPLAY_NAME,
    Document.COLUMN_LAST_MODIFIED,
    Document.COLUMN_FLAGS,
    Document.COLUMN_SIZE
  };

  private final Path shared;
  private final UriGrants grants;

  SharedDocuments(Storage storage, UriGrants grants) {
    shared = storage.shared();
    this.grants = grants;
  }

  /** {@code path} is relative to shared storage. */
  public static Uri document(String path) {
    return DocumentsContract.buildDocumentUri(AUTHORITY, ROOT + path);
  }

  public static Uri tree(String path) {
    return DocumentsContract.buildTreeDocumentUri(AUTHORITY, ROOT + path);
  }

  /** Makes an empty file or a folder, under a name that is free and that fits the type. */
  public static File create(File folder, String type, String name) throws IOException {
    File file = FileUtils.buildUniqueFile(folder, type, FileUtils.buildValidFatFilename(name));
    if (!(Document.MIME_TYPE_DIR.equals(type) ? file.mkdir() : file.createNewFile())) {
      throw new IOException("Failed to create " + file);
    }
    return file;
  }

  @Override
  public void attachInfo(Context context, ProviderInfo info) {
    info.grantUriPermissions = true;
    info.readPermission = permission.MANAGE_DOCUMENTS;
    info.writePermission = permission.MANAGE_DOCUMENTS;
    super.attachInfo(context, info);
  }

  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public Cursor queryRoots(String[] projection) {
    throw denial("the roots");
  }

  @Override
  public boolean isChildDocument(String parent, String id) {
    return pathOf(id).startsWith(pathOf(parent));
  }

  @Override
  public String getDocumentType(String id) {
    return typeOf(pathOf(id).toFile());
  }

  @Override
  public Cursor queryDocument(String id, String[] projection) throws FileNotFoundException {
    return describe(projection, existing(id));
  }

  @Override
  public Cursor queryChildDocuments(String id, String[] projection, String order)
      throws FileNotFoundException {
    return describe(projection, Objects.requireNonNullElse(existing(id).listFiles(), new File[0]));
  }

  @Override
  public ParcelFileDescriptor openDocument(String id, String mode, CancellationSignal signal)
      throws FileNotFoundException {
    return ParcelFileDescriptor.open(existing(id), ParcelFileDescriptor.parseMode(mode));
  }

  @Override
  public AssetFileDescriptor openDocumentThumbnail(String id, Point size, CancellationSignal signal)
      throws FileNotFoundException {
    return new AssetFileDescriptor(
        openDocument(id, "r", signal), 0, AssetFileDescriptor.UNKNOWN_LENGTH);
  }

  @Override
  public String createDocument(String parent, String type, String name)
      throws FileNotFoundException {
    File folder = existing(parent);
    if (!folder.isDirectory()) {
      throw Refusal.of(new IllegalArgumentException("Parent document isn't a directory"));
    }
    try {
      return idOf(create(folder, type, name));
    } catch (IOException e) {
      throw Refusal.of(new IllegalStateException(e.getMessage()));
    }
  }

  @Override
  public String renameDocument(String id, String name) throws FileNotFoundException {
    File file = existing(id);
    String renamed =
        move(
            file,
            FileUtils.buildUniqueFile(file.getParentFile(), FileUtils.buildValidFatFilename(name)));
    grants.grant(
        DocumentsContract.buildDocumentUri(AUTHORITY, renamed),
        Intent.FLAG_GRANT_READ_URI_PERMISSION | Intent.FLAG_GRANT_WRITE_URI_PERMISSION);
    return renamed;
  }

  @Override
  public String moveDocument(String id, String from, String to) throws FileNotFoundException {
    File file = existing(id);
    return move(file, new File(existing(to), file.getName()));
  }

  @Override
  public void deleteDocument(String id) throws FileNotFoundException {
    File file = existing(id);
    FileUtils.deleteContents(file);
    if (!file.delete()) {
      throw Refusal.of(new IllegalStateException("Failed to delete " + file));
    }
  }

  private String move(File from, File to) {
    if (to.exists() || !from.renameTo(to)) {
      throw Refusal.of(new IllegalStateException("Failed to move to " + to));
    }
    return idOf(to);
  }

  private Cursor describe(String[] projection, File... files) {
    MatrixCursor cursor = new MatrixCursor(projection == null ? COLUMNS : projection);
    for (File file : files) {
      int flags =
          Document.FLAG_SUPPORTS_DELETE
              | Document.FLAG_SUPPORTS_RENAME
              | Document.FLAG_SUPPORTS_MOVE
              | (file.isDirectory()
                  ? Document.FLAG_DIR_SUPPORTS_CREATE
                  : Document.FLAG_SUPPORTS_WRITE);
      cursor
          .newRow()
          .add(Document.COLUMN_DOCUMENT_ID, idOf(file))
          .add(Document.COLUMN_MIME_TYPE, typeOf(file))
          .add(Document.COLUMN_DISPLAY_NAME, file.getName())
          .add(Document.COLUMN_LAST_MODIFIED, file.lastModified())
          .add(Document.COLUMN_FLAGS, flags)
          .add(Document.COLUMN_SIZE, file.length());
    }
    return cursor;
  }

  private File existing(String id) throws FileNotFoundException {
    if (!grants.anyMatch(
        uri ->
            AUTHORITY.equals(uri.getAuthority())
                && isChildDocument(uri.getLastPathSegment(), id))) {
      throw denial(id);
    }
    File file = pathOf(id).toFile();
    if (!file.exists()) {
      throw Refusal.of(new FileNotFoundException("Missing file for " + id + " at " + file));
    }
    return file;
  }

  private Path pathOf(String id) {
    return Path.of(shared.toString(), id.substring(id.indexOf(':') + 1)).normalize();
  }

  private String idOf(File file) {
    return ROOT + shared.relativize(file.toPath());
  }

  private static String typeOf(File file) {
    return file.isDirectory() ? Document.MIME_TYPE_DIR : SampleFiles.typeOf(file.getName());
  }

  private static SecurityException denial(String what) {
    return Refusal.of(
        new SecurityException(
            "Permission Denial: reading "
                + what
                + " requires that you obtain access using ACTION_OPEN_DOCUMENT or related APIs"));
  }
}
