package fixture.stuck;

import android.app.Activity;
import android.database.DatabaseUtils;
import android.database.sqlite.SQLiteDatabase;
import android.graphics.Paint;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.os.Process;
import android.os.SystemClock;
import android.widget.TextView;
import fixture.Column;
import fixture.Variant;
import java.io.IOException;
import java.io.InputStream;

/** Stops answering in ways that leave the runtime little hold on it. The twin always answers. */
public final class MainActivity extends Activity {
  private final Object left = new Object();
  private final Object right = new Object();

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    TextView status = column.label("Ready");
    column.button("Deadlock", view -> deadlock());
    column.button("Query", view -> queryDuringTransaction());
    column.button("Measure", view -> shrinkText());
    column.button("Post", view -> postAgain());
    column.button("Quit", view -> quit());
    column.button(
        "Aside",
        view -> {
          new Thread(() -> lock(left, right)).start();
          new Thread(() -> lock(right, left)).start();
          new Thread(MainActivity::readLog).start();
          status.setText("Started");
        });
  }

  private void deadlock() {
    new Thread(() -> lock(left, right)).start();
    lock(Variant.isBuggy() ? right : left, Variant.isBuggy() ? left : right);
  }

  private static void lock(Object first, Object second) {
    synchronized (first) {
      SystemClock.sleep(10);
      synchronized (second) {
        SystemClock.sleep(10);
      }
    }
  }

  private void queryDuringTransaction() {
    SQLiteDatabase database = openOrCreateDatabase("notes", MODE_PRIVATE, null);
    new Thread(
            () -> {
              database.beginTransaction();
              try {
                SystemClock.sleep(Variant.isBuggy() ? 60_000 : 1000);
              } finally {
                database.endTransaction();
              }
            })
        .start();
    SystemClock.sleep(10);
    DatabaseUtils.queryNumEntries(database, "sqlite_master");
  }

  /** Each round counts as one unit of work, and takes a thousand times as long. */
  private static void shrinkText() {
    Paint paint = new Paint();
    paint.setTextSize(100);
    while (paint.measureText("A title that has to fit into its line") > 300) {
      paint.setTextSize(paint.getTextSize() - (Variant.isBuggy() ? 0 : 1));
    }
  }

  /** The scheduler stops it inside Android's code. */
  private void postAgain() {
    Handler handler = new Handler(Looper.getMainLooper());
    do {
      handler.sendEmptyMessage(1);
      handler.removeMessages(1);
    } while (Variant.isBuggy());
  }

  private static void quit() {
    if (Variant.isBuggy()) {
      Process.killProcess(Process.myPid());
    }
  }

  private static void readLog() {
    InputStream log = null;
    try {
      log = new ProcessBuilder("logcat").start().getInputStream();
    } catch (IOException e) {
      e.printStackTrace();
    }
    while (true) {
      try {
        log.read();
      } catch (IOException | NullPointerException e) {
        continue;
      }
    }
  }
}
