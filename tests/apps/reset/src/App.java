package fixture.reset;

import android.app.Application;
import android.content.SharedPreferences;
import android.database.sqlite.SQLiteDatabase;
import fixture.Expect;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * Leaves a mark in every kind of state, and expects to find none when its process starts.
 *
 * <p>On a phone, files do outlive a process. Here each new process follows a reset, so a mark that
 * is found has leaked. The static is checked on its own, since no process inherits one.
 */
public final class App extends Application {
  private static boolean started;

  @Override
  public void onCreate() {
    super.onCreate();
    Expect.that(!started, "statics start afresh");
    started = true;
    markFile(new File(getFilesDir(), "mark"));
    markFile(new File(getCacheDir(), "mark"));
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
