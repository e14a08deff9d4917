package capuchin.hidden;

import android.content.Context;
import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorManager;
import android.os.Bundle;
import android.os.SystemClock;
import android.view.ContextMenu;
import com.android.internal.view.menu.ContextMenuBuilder;
import java.lang.reflect.Constructor;
import java.util.Map;

/** Makes objects that the public API gives no way to make. */
public final class HiddenConstructors {
  private static final int AXES = 3;

  private HiddenConstructors() {}

  /** An empty one. */
  public static ContextMenu menu(Context context) {
    return new ContextMenuBuilder(context);
  }

  /** Puts a value of any type. */
  public static void put(Bundle bundle, String key, Object value) {
    bundle.remove(key); // which unpacks the bundle
    Reflect.<Map<String, Object>>get(bundle, "mMap").put(key, value);
  }

  /** Its values are zero. */
  public static SensorEvent sensorEvent(Sensor sensor) {
    try {
      Constructor<SensorEvent> constructor = SensorEvent.class.getDeclaredConstructor(int.class);
      constructor.setAccessible(true);
      SensorEvent event = constructor.newInstance(AXES);
      event.sensor = sensor;
      event.accuracy = SensorManager.SENSOR_STATUS_ACCURACY_HIGH;
      event.timestamp = SystemClock.elapsedRealtimeNanos();
      return event;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make a SensorEvent", e);
    }
  }
}
