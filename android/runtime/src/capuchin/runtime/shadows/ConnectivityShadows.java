package capuchin.runtime.shadows;

import android.os.HandlerThread;
import android.os.Looper;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Keeps the connectivity library's state from outliving a process. */
public final class ConnectivityShadows {
  private ConnectivityShadows() {}

  /** Android starts this thread in a class initialiser, which runs in the first process alone. */
  @Implements(className = "android.net.ConnectivityThread")
  public static final class ShadowConnectivityThread {
    private static HandlerThread thread;

    @Implementation
    public static Looper getInstanceLooper() {
      if (thread == null) {
        thread = new HandlerThread("ConnectivityThread");
        ProcessResources.opened(thread, () -> thread = null);
        thread.start();
      }
      return thread.getLooper();
    }
  }
}
