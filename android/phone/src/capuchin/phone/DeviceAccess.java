package capuchin.phone;

import android.app.UiAutomation;
import android.graphics.Bitmap;
import android.graphics.Point;

/**
 * The device server's access to Android, given by a phone or by a worker that stands in for one.
 */
public interface DeviceAccess {
  /** Connected. */
  UiAutomation automation();

  /** An {@code IActivityManager}. */
  Object activityManager();

  Point displaySize();

  /** Null if the phone gives none. */
  Bitmap screenshot();

  void sleep(long millis);
}
