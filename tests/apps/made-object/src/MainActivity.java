package fixture.madeobject;

import android.app.Activity;
import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorEventListener;
import android.hardware.SensorManager;
import android.location.Location;
import android.location.LocationListener;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** Each bug needs an object that is not in the heap, with certain values in it. */
public final class MainActivity extends Activity implements LocationListener, SensorEventListener {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).label("Speedometer");
    SensorManager sensors = getSystemService(SensorManager.class);
    sensors.registerListener(
        this, sensors.getDefaultSensor(Sensor.TYPE_GYROSCOPE), SensorManager.SENSOR_DELAY_UI);
  }

  @Override
  public void onLocationChanged(Location location) {
    if (location.getSpeed() > 340 && location.getProvider().equals("radar")) {
      Bug.reach("supersonic");
    }
  }

  @Override
  public void onSensorChanged(SensorEvent event) {
    if (event.sensor.getType() == Sensor.TYPE_GYROSCOPE && event.values[1] > 20) {
      Bug.reach("spin");
    }
  }

  @Override
  public void onAccuracyChanged(Sensor sensor, int accuracy) {}
}
