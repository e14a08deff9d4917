package capuchin.runtime.shadows.os;

import android.os.Looper;
import android.os.Message;
import android.os.SystemClock;
import capuchin.hidden.ClassOrigin;
import java.util.OptionalInt;

/** Notices the work that an input leaves for later, since another input could come before it. */
public final class PendingWork {
  private static final long LONGEST_DELAY_MILLIS = 5_000;

  private static long start;
  private static long latest = -1;

  private PendingWork() {}

  /** Call it as an input begins. */
  public static void begin() {
    start = SystemClock.uptimeMillis();
    latest = -1;
  }

  /** How long after the input the last such work was due. */
  public static OptionalInt millis() {
    return latest < 0 ? OptionalInt.empty() : OptionalInt.of((int) latest);
  }

  static void posted(Message message, long when) {
    long delay = Math.max(when - start, 0);
    if (delay <= latest || delay > LONGEST_DELAY_MILLIS) {
      return;
    }
    Object handler = message.getCallback() != null ? message.getCallback() : message.getTarget();
    Looper main = Looper.getMainLooper();
    if (handler == null || main == null || message.getTarget().getLooper() != main) {
      return;
    }
    boolean isResult =
        !main.isCurrentThread()
            && (ClassOrigin.isApp(handler.getClass())
                || handler.getClass().getName().startsWith("android.os.AsyncTask"));
    if (isResult || ClassOrigin.isApp(handler.getClass()) && when > SystemClock.uptimeMillis()) {
      latest = delay;
    }
  }
}
