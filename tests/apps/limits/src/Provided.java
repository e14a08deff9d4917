package fixture.limits;

import android.content.Context;
import android.os.ParcelFileDescriptor;
import androidx.datastore.core.NativeSharedCounter;
import androidx.graphics.path.ConicConverter;
import dalvik.system.DexFile;
import dalvik.system.PathClassLoader;
import fixture.Expect;
import java.io.File;
import java.util.Collections;

/** What looks like a limit and is none. */
@SuppressWarnings("deprecation")
final class Provided {
  private Provided() {}

  static void check(Context context) throws Exception {
    Expect.that(context.getClassLoader() instanceof PathClassLoader, "the loader is Android's");
    DexFile dex = new DexFile(context.getPackageCodePath());
    Expect.that(
        Collections.list(dex.entries()).contains(Provided.class.getName()), "classes are listed");
    dex.close();

    Class.forName("junit.framework.Assert")
        .getMethod("assertTrue", boolean.class)
        .invoke(null, true);

    checkCounter(File.createTempFile("counter", null, context.getCacheDir()));
    checkConics();
  }

  private static void checkCounter(File file) throws Exception {
    System.loadLibrary("datastore_shared_counter");
    NativeSharedCounter natives = new NativeSharedCounter();
    long counter;
    try (ParcelFileDescriptor open =
        ParcelFileDescriptor.open(file, ParcelFileDescriptor.MODE_READ_WRITE)) {
      Expect.that(natives.nativeTruncateFile(open.getFd()) == 0, "a counter gets its size");
      counter = natives.nativeCreateSharedCounter(open.getFd());
    }
    natives.nativeIncrementAndGetCounterValue(counter);
    Expect.that(natives.nativeGetCounterValue(counter) == 1, "a counter outlives its descriptor");
  }

  private static void checkConics() {
    System.loadLibrary("androidx.graphics.path");
    float[] quarterCircle = {100, 0, 100, 100, 0, 100};
    float[] out = new float[130];
    int count =
        new ConicConverter().internalConicToQuadratics(quarterCircle, 0, out, 0.70711f, 0.25f);
    Expect.that(count > 1 && out[4 * count + 1] == 100, "the curves end where the conic does");
    for (int i = 0; i <= count; i++) {
      Expect.that(Math.abs(Math.hypot(out[4 * i], out[4 * i + 1]) - 100) < 0.1, "on the circle");
    }
  }
}
