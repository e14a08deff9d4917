package fixture.memory;

import android.app.Activity;
import android.os.Bundle;
import android.os.Parcel;
import fixture.Bug;
import fixture.Column;
import fixture.Expect;
import fixture.Variant;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Uses up its heap or its stack. The last button, and all of the twin, stay within them. */
public final class MainActivity extends Activity {
  private static final int MEGABYTE = 1 << 20;
  private static final int MEGABYTES = Variant.isBuggy() ? 400 : 20;

  private int levels;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Array", view -> copyAll());
    column.button("Texts", view -> collectTexts());
    column.button("Recurse", view -> recurse());
    column.button("Within", view -> stayWithin());
  }

  private static void copyAll() {
    Arrays.copyOf(new int[1], MEGABYTES / Integer.BYTES * MEGABYTE);
  }

  /** Only the platform's code allocates. */
  private static void collectTexts() {
    char[] letters = new char[MEGABYTE / 8];
    List<String> texts = new ArrayList<>();
    while (texts.size() < MEGABYTES * 8) {
      texts.add(String.valueOf(letters));
    }
  }

  /** The stack ends inside the runtime's own Parcel. */
  private void recurse() {
    Parcel parcel = Parcel.obtain();
    parcel.writeString("level");
    parcel.recycle();
    if (Variant.isBuggy() || ++levels < 100) {
      recurse();
    }
  }

  private static void stayWithin() {
    Expect.that(Runtime.getRuntime().maxMemory() == 256 * MEGABYTE, "the heap has 256 MB");
    byte[] kept = new byte[200 * MEGABYTE];
    List<SoftReference<byte[]>> cache = new ArrayList<>();
    while (cache.size() < 5) {
      cache.add(new SoftReference<>(new byte[30 * MEGABYTE]));
    }
    try {
      cache.add(new SoftReference<>(new byte[kept.length]));
    } catch (OutOfMemoryError full) {
      Bug.reach("caught with " + kept.length / MEGABYTE + " MB");
    }
  }
}
