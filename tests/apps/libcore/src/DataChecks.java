package fixture.libcore;

import static fixture.Checks.refused;

import android.database.CursorWindow;
import android.database.DatabaseUtils;
import android.database.sqlite.SQLiteDatabase;
import android.graphics.Bitmap;
import android.os.MemoryFile;
import android.os.Parcel;
import android.os.ParcelFileDescriptor;
import android.os.Process;
import fixture.Expect;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.text.DateFormat;
import java.text.DateFormatSymbols;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Buffers, formats, XML, SQL and the files of the process. */
final class DataChecks {
  private static final Date MOMENT = new Date(1_749_654_245_000L);

  private DataChecks() {}

  static void buffers() {
    ByteBuffer buffer = ByteBuffer.allocateDirect(8);
    buffer.array()[buffer.arrayOffset() + 3] = 5;
    Expect.that(buffer.isDirect() && buffer.capacity() == 8, "a direct buffer has an array");
    Expect.that(buffer.asIntBuffer().get(0) == 5, "which is its memory");
    Expect.that(buffer.slice().asFloatBuffer().isDirect(), "its views are direct");
    Expect.that(!ByteBuffer.allocate(8).isDirect(), "and other buffers are not");
  }

  private static final class Price extends DecimalFormat {
    private static final long serialVersionUID = 1;

    Price() {
      super("#,##,##0.0");
    }

    @Override
    public String toPattern() {
      return "[" + super.toPattern() + "]";
    }
  }

  static void pixels() {
    Bitmap bitmap = Bitmap.createBitmap(1, 1, Bitmap.Config.ARGB_8888);
    bitmap.setPixel(0, 0, 0xff112233);
    ByteBuffer bytes = ByteBuffer.allocateDirect(5).put((byte) 0);
    bitmap.copyPixelsToBuffer(bytes);
    Expect.that(bytes.getInt(1) == 0x112233ff && !bytes.hasRemaining(), "pixels go out as RGBA");
    Expect.that(bitmap.getPixel(0, 0) == 0xff112233, "and stay as they were");
    bitmap.copyPixelsFromBuffer(IntBuffer.wrap(new int[] {0xff665544}));
    Expect.that(bitmap.getPixel(0, 0) == 0xff445566, "pixels come in as RGBA");
  }

  @SuppressWarnings("deprecation") // The other form is newer than this app.
  static void numbers() throws Exception {
    same("1.23E+03", new DecimalFormat("0.00E+00").format(1234.5));
    same("1,23,45,678.0", new Price().format(new BigDecimal("12345678")));
    same("[#,##,##0.0]", new Price().toPattern());
    same("$1,234.50", NumberFormat.getCurrencyInstance(Locale.US).format(1234.5));
    same("1.234", NumberFormat.getIntegerInstance(Locale.GERMANY).format(1234.4));
    Locale arabic = new Locale("ar", "EG");
    same("\u0660", NumberFormat.getInstance(arabic).format(0));
    same('\u0660', new DecimalFormatSymbols(arabic).getZeroDigit());
    same(1234.5, NumberFormat.getInstance(Locale.GERMANY).parse("1.234,5"));
    refused(IllegalArgumentException.class, "ICU refuses it", () -> new DecimalFormat("0#"));

    Parcel parcel = Parcel.obtain();
    parcel.writeSerializable(new DecimalFormat("0.0E+0"));
    parcel.setDataPosition(0);
    same("1.5E+1", ((DecimalFormat) parcel.readSerializable()).format(15));
  }

  @SuppressWarnings("deprecation") // Apps still parse dates by Date.
  static void dates() throws Exception {
    same("Jun 11, 2025 3:04:05 PM", DateFormat.getDateTimeInstance().format(MOMENT));
    same("11.06.25", DateFormat.getDateInstance(DateFormat.SHORT, Locale.GERMANY).format(MOMENT));
    same("3:04 PM", DateFormat.getTimeInstance(DateFormat.SHORT).format(MOMENT));
    same(12, DateFormatSymbols.getInstance().getMonths().length);
    Calendar june = Calendar.getInstance();
    june.setTime(MOMENT);
    same("Jun", june.getDisplayName(Calendar.MONTH, Calendar.ALL_STYLES, Locale.US));
    DateFormat german = new SimpleDateFormat("d. MMM yyyy", Locale.GERMANY);
    same(german.parse("19. Aug. 2013"), german.parse("19. Aug 2013"));
    same(MOMENT.getTime(), Date.parse("Wed Jun 11 20:34:05 GMT+05:30 2025"));
  }

  static void streams() throws IOException {
    ParcelFileDescriptor[] pipe = ParcelFileDescriptor.createPipe();
    for (int number = 1; number <= 2; number++) {
      try (OutputStream out = new FileOutputStream(pipe[1].getFileDescriptor())) {
        out.write(number);
      }
      try (InputStream in = new FileInputStream(pipe[0].getFileDescriptor())) {
        same(number, in.read());
      }
    }
    BufferedReader marked = new BufferedReader(new StringReader("line"));
    marked.mark(Integer.MAX_VALUE);
    marked.readLine();
    marked.readLine();
    marked.reset();
    same("line", marked.readLine());
    same("a_b.test", URI.create("https://a_b.test/").getHost());
  }

  static void sharedMemory() throws IOException {
    MemoryFile file = new MemoryFile("scratch", 4);
    file.getOutputStream().write(new byte[] {7});
    same(7, file.getInputStream().read());
    file.close();

    try (CursorWindow window = new CursorWindow("rows")) {
      window.setNumColumns(3);
      window.allocRow();
      window.putString("text", 0, 0);
      window.putLong(5, 0, 2);
      Parcel parcel = Parcel.obtain();
      window.writeToParcel(parcel, 0);
      parcel.setDataPosition(0);
      CursorWindow copy = CursorWindow.CREATOR.createFromParcel(parcel);
      same(
          "text null 5",
          copy.getString(0, 0) + " " + copy.getString(0, 1) + " " + copy.getLong(0, 2));
    }
  }

  static void sax() throws Exception {
    SAXParserFactory factory = SAXParserFactory.newInstance();
    String withDtd = "<!DOCTYPE a SYSTEM 'missing.dtd'><a><b>one\ntwo</b></a>";
    same("[a, b, one, \n, two]", events(factory, withDtd).toString());
    String deep = String.join("", Collections.nCopies(500, "<a>"));
    same(500, events(factory, deep + deep.replace("<", "</")).size());
    refused(SAXParseException.class, "tags must match", () -> events(factory, "<a></b>"));
    factory.setNamespaceAware(false);
    same("[]", events(factory, "<a/>").toString());
  }

  /** The local names, and the texts as a careless handler reads them. */
  private static List<String> events(SAXParserFactory factory, String xml) throws Exception {
    List<String> events = new ArrayList<>();
    DefaultHandler handler =
        new DefaultHandler() {
          @Override
          public void startElement(String uri, String local, String qualified, Attributes all) {
            events.add(local);
          }

          @Override
          public void characters(char[] text, int start, int length) {
            events.add(new String(text, 0, length));
          }
        };
    factory.newSAXParser().parse(new InputSource(new StringReader(xml)), handler);
    return events;
  }

  static void sql() {
    try (SQLiteDatabase base = SQLiteDatabase.create(null)) {
      base.execSQL("CREATE TABLE notes (body, spare)");
      base.execSQL("ALTER TABLE notes DROP COLUMN spare");
      base.execSQL("INSERT INTO notes VALUES ('{\"a\": 4}')");
      same(
          4L,
          DatabaseUtils.longForQuery(base, "SELECT json_extract(body, '$.a') FROM notes", null));
    }
  }

  static void processFiles() throws IOException {
    String own = "/proc/" + Process.myPid();
    same("fixture.libcore", firstLine(own + "/cmdline").trim());
    same("fixture.libcore", firstLine("/proc/self/cmdline").trim());
    same(52, firstLine(own + "/stat").split(" ").length);
    Expect.that(new File(own + "/status").exists(), "the process has a folder");
    Expect.that(new File(own + "/fd").list().length > 0, "with its open files");
    Expect.that(firstLine("/proc/meminfo").matches("MemTotal: +4194304 kB"), "the phone has 4 GB");
    refused(FileNotFoundException.class, "the load is secret", () -> firstLine("/proc/stat"));
  }

  private static String firstLine(String path) throws IOException {
    try (BufferedReader in = new BufferedReader(new FileReader(path))) {
      return in.readLine();
    }
  }

  static void same(Object expected, Object actual) {
    Expect.that(expected.equals(actual), "it gives " + expected + ", but here " + actual);
  }
}
