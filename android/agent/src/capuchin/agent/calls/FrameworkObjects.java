package capuchin.agent.calls;

import android.content.Context;
import android.content.SharedPreferences;
import android.content.res.Configuration;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorManager;
import android.location.Location;
import android.location.LocationManager;
import android.net.Uri;
import android.os.Bundle;
import android.os.Message;
import android.os.SystemClock;
import android.view.ContextMenu;
import android.view.KeyEvent;
import android.view.Menu;
import android.view.MenuItem;
import android.view.MotionEvent;
import capuchin.hidden.HiddenConstructors;
import java.util.Arrays;
import java.util.List;

/** Makes the objects that Android has only while it delivers them, or that need valid values. */
final class FrameworkObjects {
  private static final List<Class<?>> NEVER_LIVE =
      Arrays.asList(
          Bundle.class,
          Canvas.class,
          Configuration.class,
          KeyEvent.class,
          Message.class,
          MotionEvent.class,
          SensorEvent.class);
  private static final int[] TOUCH_ACTIONS = {
    MotionEvent.ACTION_DOWN, MotionEvent.ACTION_MOVE, MotionEvent.ACTION_UP
  };
  private static final int CANVAS_SIZE = 64;

  private final Context context;
  private final int choice;
  private final int keyCode;

  FrameworkObjects(Context context, int choice, int keyCode) {
    this.context = context;
    this.choice = choice;
    this.keyCode = keyCode;
  }

  /** Whether one in the heap would do. Others are pooled, or are the inner parts of something. */
  static boolean mayBeLive(Class<?> type) {
    return !NEVER_LIVE.contains(type) && !type.isArray() && !type.getName().startsWith("java.");
  }

  /** Null if there is no preset of the type. It has those values that cannot be set later. */
  Object of(Class<?> type, List<AccessPath> wanted) {
    if (type == MotionEvent.class) {
      int action = (int) number(wanted, "getAction", TOUCH_ACTIONS[choice % TOUCH_ACTIONS.length]);
      float x = (float) number(wanted, "X()", 100 + 7 * choice);
      float y = (float) number(wanted, "Y()", 100 + 11 * choice);
      long now = SystemClock.uptimeMillis();
      return MotionEvent.obtain(now, now, action, x, y, 0);
    } else if (type == KeyEvent.class) {
      return new KeyEvent(KeyEvent.ACTION_DOWN, keyCode);
    } else if (type == MenuItem.class) {
      return HiddenConstructors.menu(context)
          .add(0, (int) number(wanted, "getItemId", choice), 0, "1");
    } else if (type == Menu.class || type == ContextMenu.class) {
      return HiddenConstructors.menu(context);
    } else if (type == Canvas.class) {
      return new Canvas(Bitmap.createBitmap(CANVAS_SIZE, CANVAS_SIZE, Bitmap.Config.ARGB_8888));
    } else if (type == Configuration.class) {
      return new Configuration(context.getResources().getConfiguration());
    } else if (type == SharedPreferences.class) {
      return context.getSharedPreferences(context.getPackageName() + "_preferences", 0);
    } else if (type == Location.class) {
      return new Location(LocationManager.GPS_PROVIDER);
    } else if (type == Uri.class) {
      return Uri.parse("content://" + context.getPackageName() + "/1");
    } else if (type == Sensor.class || type == SensorEvent.class) {
      int kind = (int) number(wanted, "getType", Sensor.TYPE_ACCELEROMETER);
      Sensor sensor = context.getSystemService(SensorManager.class).getDefaultSensor(kind);
      return type == Sensor.class ? sensor : HiddenConstructors.sensorEvent(sensor);
    }
    return null;
  }

  private static double number(List<AccessPath> wanted, String inLastStep, double otherwise) {
    return wanted.stream()
        .filter(place -> place.lastStep().contains(inLastStep))
        .map(place -> (Double) AccessPath.parse(place.value(), double.class))
        .findFirst()
        .orElse(otherwise);
  }
}
