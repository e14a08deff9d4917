package capuchin.runtime.shadows;

import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.hardware.SystemSensorManager;
import android.os.Handler;
import android.os.Looper;
import android.os.MessageQueue;
import android.os.SystemClock;
import capuchin.hidden.Reflect;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** The sensors of a phone that lies still on a table, face up, with its top to the north. */
public final class SensorShadows {
  private record Model(String name, int type, int flags, float range, float... reading) {}

  private static final int CONTINUOUS = 0;
  private static final int ON_CHANGE = Sensor.REPORTING_MODE_ON_CHANGE << 1;
  private static final int WAKES_UP = 1;
  private static final float G = SensorManager.GRAVITY_EARTH;

  /** A sensor's handle is its place here, from 1. */
  @SuppressWarnings("deprecation") // Phones still have the orientation sensor.
  private static final List<Model> MODELS =
      List.of(
          new Model("Accelerometer", Sensor.TYPE_ACCELEROMETER, CONTINUOUS, 78, 0, 0, G),
          new Model("Magnetometer", Sensor.TYPE_MAGNETIC_FIELD, CONTINUOUS, 4900, 0, 19, -45),
          new Model("Orientation", Sensor.TYPE_ORIENTATION, CONTINUOUS, 360),
          new Model("Gyroscope", Sensor.TYPE_GYROSCOPE, CONTINUOUS, 35),
          new Model("Light", Sensor.TYPE_LIGHT, ON_CHANGE, 40_000, 300),
          new Model("Barometer", Sensor.TYPE_PRESSURE, CONTINUOUS, 1100, 1008),
          new Model("Proximity", Sensor.TYPE_PROXIMITY, ON_CHANGE | WAKES_UP, 5, 5),
          new Model("Gravity", Sensor.TYPE_GRAVITY, CONTINUOUS, 20, 0, 0, G),
          new Model("Linear acceleration", Sensor.TYPE_LINEAR_ACCELERATION, CONTINUOUS, 78),
          new Model("Rotation", Sensor.TYPE_ROTATION_VECTOR, CONTINUOUS, 1, 0, 0, 0, 1),
          new Model("Game rotation", Sensor.TYPE_GAME_ROTATION_VECTOR, CONTINUOUS, 1, 0, 0, 0, 1));

  private SensorShadows() {}

  /** Gives one reading, as far as the sensor's range allows, to all that listen to it. */
  public static void report(int type, List<Float> values) {
    for (ShadowEventQueue.Queue queue : ShadowEventQueue.QUEUES.values()) {
      for (int handle : queue.enabled()) {
        Model model = MODELS.get(handle - 1);
        float[] reading = new float[values.size()];
        for (int i = 0; i < reading.length; i++) {
          reading[i] = Math.clamp(values.get(i), -model.range(), model.range());
        }
        if (model.type() == type) {
          queue.handler().postDelayed(() -> queue.dispatch(handle, reading), model, 0);
        }
      }
    }
  }

  @Implements(SystemSensorManager.class)
  public static final class ShadowSystemSensorManager {
    private static final int MIN_DELAY_MICROS = 5_000;

    @Implementation
    public static boolean nativeGetSensorAtIndex(long manager, Sensor sensor, int index) {
      if (index >= MODELS.size()) {
        return false;
      }
      Model model = MODELS.get(index);
      Reflect.call(sensor, "setType", model.type());
      Reflect.call(sensor, "setRange", model.range(), 0.01f);
      Reflect.set(sensor, "mHandle", index + 1);
      Reflect.set(sensor, "mName", model.name());
      Reflect.set(sensor, "mVendor", "Capuchin");
      Reflect.set(sensor, "mVersion", 1);
      Reflect.set(sensor, "mFlags", model.flags());
      Reflect.set(sensor, "mMinDelay", model.flags() == CONTINUOUS ? MIN_DELAY_MICROS : 0);
      Reflect.set(sensor, "mRequiredPermission", "");
      return true;
    }

    @Implementation
    public static boolean nativeGetDefaultDeviceSensorAtIndex(
        long manager, Sensor sensor, int index) {
      return nativeGetSensorAtIndex(manager, sensor, index);
    }
  }

  @Implements(className = "android.hardware.SystemSensorManager$BaseEventQueue")
  public static final class ShadowEventQueue {
    private static final long FIRST_MILLIS = 100;

    /** Far slower than any app asks for, so that it is quiet between readings. */
    private static final long INTERVAL_MILLIS = 2_000;

    private static final int MAX_VALUES = 16;

    /** The messages of a sensor carry its model as their token. */
    private record Queue(Object listener, Handler handler, Set<Integer> enabled) {
      void dispatch(int handle, float[] reading) {
        Reflect.call(
            listener,
            "dispatchSensorEvent",
            handle,
            Arrays.copyOf(reading, MAX_VALUES),
            SensorManager.SENSOR_STATUS_ACCURACY_HIGH,
            SystemClock.elapsedRealtimeNanos());
      }
    }

    private static final Map<Long, Queue> QUEUES = new TreeMap<>();
    private static long lastId;

    @Implementation
    public static long nativeInitBaseEventQueue(
        long manager,
        WeakReference<?> owner,
        MessageQueue messages,
        String listenerName,
        int mode,
        String caller,
        String tag) {
      // Only the queue is given, and nothing leads from it to its looper.
      Handler handler = Handler.createAsync(Looper.getMainLooper());
      Reflect.set(handler, "mQueue", messages);
      long id = ++lastId;
      QUEUES.put(id, new Queue(owner.get(), handler, new TreeSet<>()));
      ProcessResources.opened(handler, () -> nativeDestroySensorEventQueue(id));
      return id;
    }

    @Implementation
    public static void nativeDestroySensorEventQueue(long id) {
      Handler handler = QUEUES.remove(id).handler();
      handler.removeCallbacksAndMessages(null);
      ProcessResources.closed(handler);
    }

    @Implementation
    public static int nativeEnableSensor(long id, int handle, int rateMicros, int latencyMicros) {
      QUEUES.get(id).enabled().add(handle);
      readAfter(QUEUES.get(id), handle, FIRST_MILLIS);
      return 0;
    }

    @Implementation
    public static int nativeDisableSensor(long id, int handle) {
      QUEUES.get(id).enabled().remove(handle);
      QUEUES.get(id).handler().removeCallbacksAndMessages(MODELS.get(handle - 1));
      return 0;
    }

    private static void readAfter(Queue queue, int handle, long millis) {
      Model model = MODELS.get(handle - 1);
      Runnable read =
          () -> {
            if (model.flags() == CONTINUOUS) {
              readAfter(queue, handle, INTERVAL_MILLIS);
            }
            queue.dispatch(handle, model.reading());
          };
      queue.handler().postDelayed(read, model, millis);
    }
  }
}
