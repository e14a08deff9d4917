package capuchin.system.providers.media;

import android.database.sqlite.SQLiteDatabase;
import android.graphics.Bitmap;
import android.webkit.MimeTypeMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes a small file of a type that an app asks for. */
public final class SampleDocuments {
  /** By a type's last word, for the names that apps use and Android's table may lack. */
  private static final Map<String, String> EXTENSIONS =
      Map.of(
          "values", "csv",
          "vcard", "vcf",
          "calendar", "ics",
          "sqlite", "db",
          "sqlite3", "db",
          "compressed", "zip",
          "gzip", "gz",
          "markdown", "md",
          "stream", "bin",
          "jpeg", "jpg");

  private static final String TEXT = "Sample text\n";
  private static final String XML = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  private static final String TABLE =
      "name,amount,date\r\nApple,2,2025-06-01\r\nPear,5,2025-06-02\r\n";

  private static final String GPX =
      """
      <gpx version="1.1" creator="Sample" xmlns="http://www.topografix.com/GPX/1/1">
        <wpt lat="48.2" lon="16.3"><name>Start</name></wpt>
        <trk><name>Sample track</name><trkseg>
          <trkpt lat="48.2" lon="16.3"><ele>170</ele><time>2025-06-01T12:00:00Z</time></trkpt>
          <trkpt lat="48.201" lon="16.301"><ele>175</ele><time>2025-06-01T12:02:00Z</time></trkpt>
        </trkseg></trk>
      </gpx>
      """;

  private static final String KML =
      """
      <kml xmlns="http://www.opengis.net/kml/2.2"><Document><Placemark>
        <name>Start</name><Point><coordinates>16.3,48.2,170</coordinates></Point>
      </Placemark></Document></kml>
      """;

  private static final String OPML =
      """
      <opml version="2.0"><head><title>Sample</title></head><body>
        <outline type="rss" text="Sample feed" xmlUrl="https://example.com/feed.xml"/>
      </body></opml>
      """;

  private static final String SVG =
      """
      <svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">
        <circle cx="32" cy="32" r="20" fill="yellow"/>
      </svg>
      """;

  private static final String VCARD =
      """
      BEGIN:VCARD
      VERSION:3.0
      N:Sample;Sam;;;
      FN:Sam Sample
      TEL;TYPE=CELL:+12025550123
      EMAIL:sam@example.com
      END:VCARD
      """;

  private static final String CALENDAR =
      """
      BEGIN:VCALENDAR
      VERSION:2.0
      PRODID:-//Sample//Sample//EN
      BEGIN:VEVENT
      UID:1@example.com
      DTSTAMP:20250601T120000Z
      DTSTART:20250612T090000Z
      DTEND:20250612T100000Z
      SUMMARY:Sample event
      END:VEVENT
      END:VCALENDAR
      """;

  /** The header and a screen of one pixel, two colours, the picture, and the end. */
  private static final String GIF =
      "474946383961" + "01000100800000" + "5aa0e6ffff00" + "2c000000000100010000" + "02024401003b";

  private SampleDocuments() {}

  public static boolean isMedia(String type) {
    return type.matches("(image|audio|video)/.*");
  }

  /** Apps also give a pattern such as "*.gpx" for a type. */
  public static String extensionOf(String type) {
    String name = type.toLowerCase(Locale.ROOT).replaceFirst("[;+].*", "");
    String word = name.replaceFirst(".*[^a-z0-9]", "");
    if (word.isEmpty() || word.length() > 20) {
      return "bin";
    }
    String known = MimeTypeMap.getSingleton().getExtensionFromMimeType(type);
    return Objects.requireNonNullElse(known, EXTENSIONS.getOrDefault(word, word));
  }

  /**
   * A format that is not known here gets what its type's suffix names, or else plain text. Returns
   * false for such a picture, sound or film, where that would only be a damaged one.
   */
  public static boolean write(String type, Path file) throws IOException {
    String extension = extensionOf(type);
    if (List.of("db", "sqlite", "sqlite3").contains(extension)) {
      writeDatabase(file);
      return true;
    }
    byte[] content = contentOf(extension);
    if (content == null && isMedia(type)) {
      return false;
    }
    if (content == null) {
      content = contentOf(type.substring(type.lastIndexOf('+') + 1));
    }
    Files.write(file, Objects.requireNonNullElse(content, bytes(TEXT)));
    return true;
  }

  /** Null for an unknown format. */
  private static byte[] contentOf(String extension) throws IOException {
    return switch (extension) {
      case "json" -> bytes("{\"name\": \"Sample\", \"version\": 1, \"items\": []}\n");
      case "csv" -> bytes(TABLE);
      case "tsv" -> bytes(TABLE.replace(',', '\t'));
      case "xml" -> bytes(XML + "<sample><item name=\"Apple\">2</item></sample>\n");
      case "gpx" -> bytes(XML + GPX);
      case "kml" -> bytes(XML + KML);
      case "opml" -> bytes(XML + OPML);
      case "svg" -> bytes(XML + SVG);
      case "html", "htm" -> bytes("<!DOCTYPE html>\n<title>Sample</title>\n<p>Sample text</p>\n");
      case "vcf" -> bytes(VCARD.replace("\n", "\r\n"));
      case "ics" -> bytes(CALENDAR.replace("\n", "\r\n"));
      case "pdf" -> pdf();
      case "zip" -> zip();
      case "gz" -> gzip();
      case "gif" -> HexFormat.of().parseHex(GIF);
      case "webp" ->
          SampleMedia.encoded(SampleMedia.picture(240, 320), Bitmap.CompressFormat.WEBP_LOSSY);
      case "wav" -> wave();
      default -> null;
    };
  }

  private static byte[] pdf() {
    String drawing = "BT /F1 24 Tf 72 720 Td (Sample text) Tj ET";
    List<String> objects =
        List.of(
            "<< /Type /Catalog /Pages 2 0 R >>",
            "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R"
                + " /Resources << /Font << /F1 5 0 R >> >> >>",
            "<< /Length " + drawing.length() + " >>\nstream\n" + drawing + "\nendstream",
            "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>");
    int size = objects.size() + 1;
    StringBuilder body = new StringBuilder("%PDF-1.4\n");
    StringBuilder table = new StringBuilder("xref\n0 " + size + "\n0000000000 65535 f \n");
    for (int i = 0; i < objects.size(); i++) {
      table.append(String.format(Locale.ROOT, "%010d 00000 n \n", body.length()));
      body.append(i + 1).append(" 0 obj\n").append(objects.get(i)).append("\nendobj\n");
    }
    String trailer = "trailer\n<< /Size " + size + " /Root 1 0 R >>\nstartxref\n" + body.length();
    return bytes(body.append(table) + trailer + "\n%%EOF\n");
  }

  private static byte[] zip() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      ZipEntry entry = new ZipEntry("sample.txt");
      entry.setTimeLocal(LocalDateTime.of(2025, 6, 1, 12, 0));
      zip.putNextEntry(entry);
      zip.write(bytes(TEXT));
    }
    return bytes.toByteArray();
  }

  private static byte[] gzip() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(bytes(TEXT));
    }
    return bytes.toByteArray();
  }

  /** A second of silence: mono, 16 bits. */
  private static byte[] wave() {
    int rate = 8000;
    ByteBuffer wave = ByteBuffer.allocate(44 + 2 * rate).order(ByteOrder.LITTLE_ENDIAN);
    wave.put(bytes("RIFF")).putInt(wave.capacity() - 8).put(bytes("WAVEfmt ")).putInt(16);
    wave.putShort((short) 1).putShort((short) 1).putInt(rate).putInt(2 * rate);
    wave.putShort((short) 2).putShort((short) 16).put(bytes("data")).putInt(2 * rate);
    return wave.array();
  }

  private static void writeDatabase(Path file) {
    SQLiteDatabase.OpenParams plain =
        new SQLiteDatabase.OpenParams.Builder()
            .addOpenFlags(SQLiteDatabase.CREATE_IF_NECESSARY)
            .setJournalMode(SQLiteDatabase.JOURNAL_MODE_DELETE)
            .build();
    try (SQLiteDatabase database = SQLiteDatabase.openDatabase(file.toFile(), plain)) {
      database.execSQL("CREATE TABLE items (id INTEGER PRIMARY KEY, name TEXT)");
      database.execSQL("INSERT INTO items (name) VALUES ('Apple')");
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
