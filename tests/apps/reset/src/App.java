package fixture.reset;

import android.animation.ValueAnimator;
import android.app.Application;
import android.content.SharedPreferences;
import android.database.sqlite.SQLiteDatabase;
import android.os.HandlerThread;
import android.os.SystemClock;
import fixture.Expect;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ProxySelector;
import java.util.TimeZone;

/**
 * Leaves a mark in every kind of state, and expects to find none when its process starts.
 *
 * <p>Files do outlive a process, but then the clock has gone on. At the time of the install, a file
 * that is found has leaked.
 */
public final class App extends Application {
  private static final long UPTIME_AT_INSTALL = 3_600_000;

  private static boolean started;

  @Override
  public void onCreate() {
    super.onCreate();
    Expect.that(!started, "statics start afresh");
    started = true;
    try {
      Initialisers.check();
    } catch (ReflectiveOperationException | InterruptedException e) {
      throw new AssertionError(e);
    }
    markThreads();
    markLibraries();
    if (SystemClock.uptimeMillis() < UPTIME_AT_INSTALL + 300) {
      markFiles();
    }
  }

  private static void markThreads() {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      Expect.that(!thread.getName().equals("mark"), "no thread outlives its process");
    }
    new HandlerThread("mark").start();
  }

  private static void markLibraries() {
    Expect.that(System.setProperty("mark", "set") == null, "system properties start afresh");
    Expect.that(!TimeZone.getDefault().getID().equals("Asia/Tokyo"), "the time zone does");
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
    Expect.that(ValueAnimator.getFrameDelay() != 77, "the framework's statics do");
    ValueAnimator.setFrameDelay(77);
    Expect.that(ProxySelector.getDefault() != null, "the library's defaults do");
    ProxySelector.setDefault(null);
  }

  private void markFiles() {
    markFile(new File(getFilesDir(), "mark"));
    markFile(new File(getCacheDir(), "mark"));
    // Renaming its top folder takes the deepest beyond the longest path.
    File top = new File(getCacheDir(), "d");
    File deepest = top;
    while (deepest.mkdir()) {
      deepest = new File(deepest, new String(new char[200]).replace('\0', 'd'));
    }
    top.renameTo(new File(getCacheDir(), new String(new char[250]).replace('\0', 'd')));
    markFile(new File(getExternalFilesDir(null), "mark"));
    markPreferences();
    markDatabase();
  }

  private static void markFile(File file) {
    try {
      Expect.that(file.createNewFile(), "a fresh install has no " + file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void markPreferences() {
    SharedPreferences preferences = getSharedPreferences("marks", MODE_PRIVATE);
    Expect.that(!preferences.contains("mark"), "a fresh install has no preferences");
    preferences.edit().putBoolean("mark", true).apply();
  }

  private void markDatabase() {
    SQLiteDatabase database = openOrCreateDatabase("marks.db", MODE_PRIVATE, null);
    Expect.that(database.getVersion() == 0, "a fresh install has no database");
    database.setVersion(1);
  }
}
