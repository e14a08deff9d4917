package fixture.libcore;

import android.app.Activity;
import android.content.res.TypedArray;
import android.os.Bundle;
import android.os.NetworkOnMainThreadException;
import android.os.Parcel;
import android.os.SystemClock;
import android.sax.RootElement;
import android.util.Xml;
import fixture.Checks;
import fixture.Column;
import fixture.Expect;
import fixture.Signer;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.Date;
import java.util.Locale;
import org.xml.sax.SAXException;

/** Translated code meets Android's Java library and one clock, and not the JDK's. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Keys", view -> showKeys());
    column.button("Check", view -> check());
    column.button("HTTPS", view -> new Thread(() -> runAll(NetworkChecks::https)).start());
  }

  private void showKeys() {
    runAll(() -> setTitle("drew " + CryptoChecks.randomParts()));
  }

  /** Goes on after a failure, so that the log shows them all. */
  private static void runAll(Checks.Check... checks) {
    RuntimeException first = null;
    for (Checks.Check check : checks) {
      try {
        check.run();
      } catch (Exception | AssertionError | LinkageError e) {
        e.printStackTrace();
        first = first != null ? first : new IllegalStateException(e.getMessage(), e);
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private void check() {
    try {
      checkClocks();
      checkLibrary();
      checkXml();
      checkAttributes();
      checkSerialization();
      Expect.that(Signer.of(this).equals("CN=Fixture"), "a JAR signature is read");
      checkNetworkPolicy();
    } catch (InterruptedException | IOException | SAXException e) {
      throw new AssertionError(e);
    }
    Checks.runThenReach(
        "libcore",
        () ->
            runAll(
                ClassChecks::absentClasses,
                ClassChecks::apacheHttp,
                ClassChecks::hiddenMembers,
                ClassChecks::tablesOfArt,
                DataChecks::buffers,
                DataChecks::pixels,
                DataChecks::numbers,
                DataChecks::dates,
                DataChecks::streams,
                DataChecks::sharedMemory,
                DataChecks::sax,
                DataChecks::sql,
                DataChecks::processFiles,
                CryptoChecks::providers,
                CryptoChecks::ciphers,
                CryptoChecks::randomParts,
                NetworkChecks::offline,
                NetworkChecks::sockets,
                NetworkChecks::trust));
  }

  private static final class Note implements Serializable {
    private static final long serialVersionUID = 1;
  }

  @SuppressWarnings("deprecation") // The form without a class loader is the one in question.
  private static void checkSerialization() {
    Parcel parcel = Parcel.obtain();
    parcel.writeSerializable(new Note());
    parcel.setDataPosition(0);
    Expect.that(parcel.readSerializable() instanceof Note, "the caller's class loader is used");
  }

  private synchronized void checkClocks() throws InterruptedException {
    long wall = System.currentTimeMillis();
    long uptime = SystemClock.uptimeMillis();
    wait(300);
    long waited = new Date().getTime() - wall;
    Expect.that(waited >= 300 && waited < 305, "Date and System share the virtual clock");
    Expect.that(Math.abs(SystemClock.uptimeMillis() - uptime - waited) < 5, "so does SystemClock");
  }

  private void checkLibrary() throws IOException {
    Expect.that("Dalvik".equals(System.getProperty("java.vm.name")), "the VM is Android's");
    Expect.that(
        Arrays.stream(Locale.getAvailableLocales()).noneMatch(Locale.ROOT::equals),
        "each locale has a name");
    Expect.that("é".matches("(?#a word)\\w"), "regular expressions are ICU's");
    Expect.that(String.class.getClassLoader() != null, "the library has a class loader");
    Expect.that(new File("/sdcard/..").list() == null, "the root folder cannot be listed");
    Expect.that(new File("/sys/devices/system/cpu").list().length > 0, "the cores can");
    File temporary = File.createTempFile("check", null);
    Expect.that(getCacheDir().equals(temporary.getParentFile()), "temporary files are cache files");
  }

  /** Libraries ask for indices past the count, and get those of the array's use before. */
  private void checkAttributes() {
    int[] absent = new int[40];
    Arrays.fill(absent, android.R.attr.layout_column);
    obtainStyledAttributes(absent).recycle();
    TypedArray one =
        obtainStyledAttributes(
            new int[] {android.R.attr.textColorPrimary, android.R.attr.layout_column});
    Expect.that(
        one.getIndexCount() == 1 && one.getIndex(1) >= 0 && one.getIndex(1) < 200,
        "a spare index is harmless");
    one.recycle();
  }

  private static void checkXml() throws SAXException {
    StringBuilder title = new StringBuilder();
    RootElement feed = new RootElement("urn:feed", "feed");
    feed.getChild("urn:feed", "title").setEndTextElementListener(title::append);
    Xml.parse("<feed xmlns='urn:feed'><title>News</title></feed>", feed.getContentHandler());
    Expect.that(title.toString().equals("News"), "Xml.parse reports elements by namespace");
  }

  private static void checkNetworkPolicy() throws IOException {
    boolean refused = false;
    try {
      InetAddress.getByName("localhost");
    } catch (NetworkOnMainThreadException e) {
      refused = true;
    }
    Expect.that(refused, "the main thread may not look a name up");
  }
}
