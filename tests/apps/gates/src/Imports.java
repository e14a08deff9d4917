package fixture.gates;

import android.app.Activity;
import android.content.Intent;
import android.database.DatabaseUtils;
import android.database.sqlite.SQLiteDatabase;
import android.graphics.BitmapFactory;
import android.net.Uri;
import fixture.Expect;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.json.JSONObject;

/** Asks for one file after another, and reads each as its type. */
final class Imports {
  private interface Check {
    boolean holds(Uri file) throws Exception;
  }

  private static final String EXPORT = "{\"mine\": true}";

  private final List<Intent> requests = new ArrayList<>();
  private final List<Check> checks = new ArrayList<>();
  private final Activity activity;
  private final Runnable onDone;

  Imports(Activity activity, Runnable onDone) {
    this.activity = activity;
    this.onDone = onDone;
    on(open("application/json"), file -> new JSONObject(text(file)).length() > 0);
    on(
        open("*/*").putExtra(Intent.EXTRA_MIME_TYPES, new String[] {"text/csv", "text/x-csv"}),
        file -> text(file).matches("([^,\n]+,[^,\n]+,[^,\n]+\n)+"));
    on(open("application/pdf"), this::isPdf);
    on(open("application/zip"), file -> new ZipInputStream(stream(file)).getNextEntry() != null);
    on(open("application/gpx+xml"), file -> rootOf(file).equals("gpx"));
    on(open("application/vnd.example+xml"), file -> !rootOf(file).isEmpty());
    on(open("text/vcard"), file -> text(file).startsWith("BEGIN:VCARD\r\n"));
    on(open("text/calendar"), file -> text(file).endsWith("END:VCALENDAR\r\n"));
    on(open("application/vnd.sqlite3"), this::isDatabase);
    on(open("image/gif"), file -> BitmapFactory.decodeStream(stream(file)) != null);
    on(open("*.notes"), file -> file.getPath().endsWith(".notes") && !text(file).isEmpty());
    on(new Intent(Intent.ACTION_CREATE_DOCUMENT).setType("application/json"), this::export);
    on(open("application/json"), file -> text(file).equals(EXPORT));
  }

  void start() {
    ask(0);
  }

  /** {@code file} is null if none was picked. */
  void take(int request, Uri file) {
    if (file == null) {
      ask(request);
      return;
    }
    try {
      Expect.that(checks.get(request).holds(file), "a picked file fits " + requests.get(request));
    } catch (Exception e) {
      throw new AssertionError("unlike Android: " + e, e);
    }
    if (request + 1 < requests.size()) {
      ask(request + 1);
    } else {
      onDone.run();
    }
  }

  private void ask(int request) {
    activity.startActivityForResult(requests.get(request), request);
  }

  private static Intent open(String type) {
    return new Intent(Intent.ACTION_OPEN_DOCUMENT).setType(type);
  }

  private void on(Intent request, Check check) {
    requests.add(request);
    checks.add(check);
  }

  private boolean export(Uri file) throws Exception {
    try (OutputStream out = activity.getContentResolver().openOutputStream(file)) {
      out.write(EXPORT.getBytes(StandardCharsets.UTF_8));
    }
    return true;
  }

  private boolean isPdf(Uri file) throws Exception {
    String text = text(file);
    int table = Integer.parseInt(text.replaceAll("(?s).*startxref\\s+(\\d+).*", "$1"));
    return text.startsWith("%PDF-") && text.startsWith("xref", table);
  }

  private boolean isDatabase(Uri file) throws Exception {
    File copy = new File(activity.getCacheDir(), "import.db");
    Files.write(copy.toPath(), bytes(file));
    try (SQLiteDatabase database = SQLiteDatabase.openDatabase(copy.getPath(), null, 0)) {
      return DatabaseUtils.queryNumEntries(database, "sqlite_master", "name NOT LIKE 'android%'")
          > 0;
    }
  }

  private String rootOf(Uri file) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(stream(file))
        .getDocumentElement()
        .getTagName();
  }

  private String text(Uri file) throws Exception {
    return new String(bytes(file), StandardCharsets.UTF_8);
  }

  private InputStream stream(Uri file) throws Exception {
    return new ByteArrayInputStream(bytes(file));
  }

  private byte[] bytes(Uri file) throws Exception {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    try (InputStream in = activity.getContentResolver().openInputStream(file)) {
      byte[] part = new byte[4096];
      for (int count; (count = in.read(part)) > 0; ) {
        all.write(part, 0, count);
      }
    }
    return all.toByteArray();
  }
}
