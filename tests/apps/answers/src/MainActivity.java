package fixture.answers;

import android.app.Activity;
import android.content.Intent;
import android.database.Cursor;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.net.Uri;
import android.os.Bundle;
import android.provider.ContactsContract.CommonDataKinds;
import android.provider.DocumentsContract;
import android.provider.DocumentsContract.Document;
import android.provider.MediaStore;
import fixture.Bug;
import fixture.Checks;
import fixture.Column;
import fixture.Expect;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** An app without permissions that asks other apps for things, until each has answered. */
@SuppressWarnings("deprecation")
public final class MainActivity extends Activity {
  private static final Uri PHOTO = Uri.parse("content://fixture.answers.photos/photo.jpg");
  private static final Uri PHONES = CommonDataKinds.Phone.CONTENT_URI;

  private interface Result {
    void check(Intent data) throws Exception;
  }

  private final List<Intent> requests = new ArrayList<>();
  private final List<Result> results = new ArrayList<>();

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Ask", view -> ask(0));
    on(
        new Intent(MediaStore.ACTION_IMAGE_CAPTURE),
        data ->
            Expect.that(
                data.getParcelableExtra("data") instanceof Bitmap, "a thumbnail comes back"));
    on(
        new Intent(MediaStore.ACTION_IMAGE_CAPTURE).putExtra(MediaStore.EXTRA_OUTPUT, PHOTO),
        data -> expectPicture(PHOTO));
    on(
        Intent.createChooser(new Intent(Intent.ACTION_GET_CONTENT).setType("image/*"), ""),
        data -> expectPicture(data.getData()));
    on(new Intent(Intent.ACTION_PICK, MediaStore.Images.Media.EXTERNAL_CONTENT_URI), this::picked);
    on(new Intent("android.provider.action.PICK_IMAGES"), data -> expectPicture(data.getData()));
    on(new Intent(Intent.ACTION_PICK, PHONES), this::phone);
    on(
        new Intent(Intent.ACTION_CREATE_DOCUMENT)
            .setType("text/plain")
            .putExtra(Intent.EXTRA_TITLE, "notes"),
        this::created);
    on(new Intent(Intent.ACTION_OPEN_DOCUMENT_TREE), this::tree);
    try {
      KeyChecks.run(this);
    } catch (Exception e) {
      throw new AssertionError("unlike Android: " + e, e);
    }
  }

  @Override
  protected void onActivityResult(int request, int code, Intent data) {
    if (code != RESULT_OK) {
      ask(request);
      return;
    }
    try {
      results.get(request).check(data);
    } catch (Exception e) {
      throw new AssertionError("unlike Android: " + e, e);
    }
    if (request + 1 < requests.size()) {
      ask(request + 1);
    } else {
      Bug.reach("answers");
    }
  }

  private void on(Intent request, Result result) {
    requests.add(request);
    results.add(result);
  }

  private void ask(int request) {
    startActivityForResult(requests.get(request), request);
  }

  private void picked(Intent data) throws IOException {
    expectPicture(data.getData());
    Expect.that(
        first(MediaStore.Images.Media.EXTERNAL_CONTENT_URI, "_id") == null,
        "other pictures stay hidden");
  }

  private void phone(Intent data) {
    Expect.that(first(data.getData(), "data1").startsWith("+1"), "a picked number is readable");
    Checks.refused(SecurityException.class, "other numbers are not", () -> first(PHONES, "data1"));
  }

  private void created(Intent data) throws IOException {
    Uri uri = data.getData();
    try (OutputStream out = getContentResolver().openOutputStream(uri)) {
      out.write(new byte[3]);
    }
    Expect.that(
        first(uri, "_size").equals("3") && first(uri, "_display_name").endsWith(".txt"),
        "a new document is written");
    Expect.that(DocumentsContract.isDocumentUri(this, uri), "it is known as a document");
    getContentResolver().takePersistableUriPermission(uri, Intent.FLAG_GRANT_READ_URI_PERMISSION);
    Expect.that(!getContentResolver().getPersistedUriPermissions().isEmpty(), "a grant is kept");
  }

  private void tree(Intent data) throws IOException {
    Uri tree = data.getData();
    Uri root =
        DocumentsContract.buildDocumentUriUsingTree(
            tree, DocumentsContract.getTreeDocumentId(tree));
    Uri folder =
        DocumentsContract.createDocument(
            getContentResolver(), root, Document.MIME_TYPE_DIR, "inner");
    Uri file = DocumentsContract.createDocument(getContentResolver(), folder, "text/plain", "a");
    Uri children =
        DocumentsContract.buildChildDocumentsUriUsingTree(
            tree, DocumentsContract.getDocumentId(folder));
    Expect.that("a.txt".equals(first(children, "_display_name")), "a folder lists its files");
    DocumentsContract.deleteDocument(getContentResolver(), file);
    Expect.that(first(children, "_display_name") == null, "a deleted file is gone");
  }

  private void expectPicture(Uri uri) throws IOException {
    try (InputStream in = getContentResolver().openInputStream(uri)) {
      Expect.that(BitmapFactory.decodeStream(in) != null, uri + " decodes");
    }
    Expect.that("image/jpeg".equals(getContentResolver().getType(uri)), uri + " has a type");
  }

  private String first(Uri uri, String column) {
    try (Cursor rows = getContentResolver().query(uri, new String[] {column}, null, null, null)) {
      return rows.moveToFirst() ? rows.getString(0) : null;
    }
  }
}
