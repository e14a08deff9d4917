package capuchin.hidden;

import android.content.Context;
import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorManager;
import android.os.SystemClock;
import android.view.ContextMenu;
import com.android.internal.view.menu.ContextMenuBuilder;

/** Makes objects that the public API gives no way to make. */
public final class Makers {
  private static final int AXES = 3;

  private Makers() {}

  /** An empty one. */
  public static ContextMenu menu(Context context) {
    return new ContextMenuBuilder(context);
  }

  /** Its values are zero. */
  public static SensorEvent sensorEvent(Sensor sensor) {
    return new SensorEvent(
        sensor,
        SensorManager.SENSOR_STATUS_ACCURACY_HIGH,
        SystemClock.elapsedRealtimeNanos(),
        new float[AXES]);
  }
}
