package fixture.blame;

import android.content.Context;
import android.content.pm.PackageManager;
import java.util.ArrayList;
import java.util.List;

/** Works as the clients of Play services do, and has none of their names. */
final class MapView {
  interface OnReady {
    void onReady(Chart chart);
  }

  static final class Chart {
    Pin addPin() {
      return new Pin();
    }

    void clear() {}
  }

  static final class Pin {
    void remove() {}
  }

  private static final class Unavailable extends Exception {
    private static final long serialVersionUID = 1L;
  }

  private static final class Remote {
    void send(OnReady listener) {
      new android.os.Handler(android.os.Looper.getMainLooper())
          .post(
              new Runnable() {
                @Override
                public void run() {
                  listener.onReady(new Chart());
                }
              });
    }
  }

  private static boolean isInitialised;

  private final List<OnReady> waiting = new ArrayList<>();
  private Remote remote;

  void create(Context context) {
    try {
      require(context);
      isInitialised = true;
      remote = new Remote();
    } catch (Unavailable e) {
      return;
    }
    for (OnReady listener : waiting) {
      remote.send(listener);
    }
  }

  void getAsync(OnReady listener) {
    if (remote != null) {
      remote.send(listener);
    } else {
      waiting.add(listener);
    }
  }

  static void zoom() {
    check(isInitialised, "the factory is not initialised");
  }

  static String sharedUser(Context context, String name)
      throws PackageManager.NameNotFoundException {
    return context.getPackageManager().getPackageInfo(name, 0).sharedUserId;
  }

  private static void check(boolean holds, String complaint) {
    if (!holds) {
      throw new IllegalStateException(complaint);
    }
  }

  private static void require(Context context) throws Unavailable {
    if (status(context) != 0) {
      throw new Unavailable();
    }
  }

  private static int status(Context context) {
    try {
      sharedUser(context, "com.google.android.gms");
    } catch (PackageManager.NameNotFoundException e) {
      return 1;
    }
    return 0;
  }
}
