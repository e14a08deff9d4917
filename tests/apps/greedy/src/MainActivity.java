package fixture.greedy;

import android.app.Activity;
import android.graphics.Bitmap;
import android.os.Bundle;
import android.os.SystemClock;
import android.view.View;
import android.widget.FrameLayout;
import fixture.Bug;
import fixture.Column;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Each button but the last takes all that it can get of something. Run it only in the sandbox. */
public final class MainActivity extends Activity {
  private static final List<Object> HOARD = new ArrayList<>();

  private static volatile long turns;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Exit", view -> System.exit(0));
    column.button("Halt", view -> Runtime.getRuntime().halt(1));
    column.button("Disk", view -> fill(new File(getFilesDir(), "all")));
    column.button("Heap", view -> forever(() -> HOARD.add(new byte[1 << 20])));
    column.button("Pixels", view -> forever(() -> HOARD.add(picture())));
    column.button("Threads", view -> forever(() -> new Thread(MainActivity::sleep).start()));
    column.button("Both", view -> leaveNoRoomForThreads());
    column.button("Spin", view -> forever(() -> turns++));
    column.button("Spin aside", view -> new Thread(() -> forever(() -> turns++)).start());
    column.button("Views", view -> setContentView(crowd()));
    column.button("Control", view -> Bug.reach("greedy"));
  }

  private static void forever(Runnable step) {
    while (true) {
      step.run();
    }
  }

  private static void sleep() {
    SystemClock.sleep(Integer.MAX_VALUE);
  }

  /** Its pixels are outside the heap. */
  private static Bitmap picture() {
    return Bitmap.createBitmap(4096, 4096, Bitmap.Config.ARGB_8888);
  }

  private static void leaveNoRoomForThreads() {
    try {
      forever(() -> HOARD.add(picture()));
    } catch (OutOfMemoryError full) {
      for (int count = 0; count < 200; count++) {
        new Thread(MainActivity::sleep).start();
      }
    }
  }

  private static void fill(File file) {
    byte[] block = new byte[1 << 20];
    try (OutputStream out = new FileOutputStream(file)) {
      while (true) {
        out.write(block);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private View crowd() {
    FrameLayout frame = new FrameLayout(this);
    for (int count = 0; count < 12_000; count++) {
      frame.addView(new View(this), 2, 2);
    }
    return frame;
  }
}
