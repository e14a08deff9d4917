package capuchin.system.services.hardware;

import android.content.Intent;
import android.os.BatteryManager;
import android.os.BatteryProperty;
import android.os.Bundle;
import android.os.IBatteryPropertiesRegistrar;
import android.os.ResultReceiver;
import android.os.health.HealthStatsParceler;
import android.os.health.HealthStatsWriter;
import android.os.health.UidHealthStats;
import com.android.internal.app.IBatteryStats;
import java.util.Arrays;

/** The battery service, for a battery that is on the charger and stays at one level. */
public final class Battery {
  private static final int PERCENT = 80;
  private static final int MICROAMPERE_HOURS = 3_200_000;
  private static final int MICROAMPERES = 900_000;
  private static final int MILLIVOLTS = 4100;
  private static final int TENTHS_OF_A_DEGREE = 280;

  private Battery() {}

  /** The sticky broadcast that tells the state. */
  public static Intent announcement() {
    return new Intent(Intent.ACTION_BATTERY_CHANGED)
        .addFlags(Intent.FLAG_RECEIVER_REGISTERED_ONLY)
        .putExtra(BatteryManager.EXTRA_PRESENT, true)
        .putExtra(BatteryManager.EXTRA_LEVEL, PERCENT)
        .putExtra(BatteryManager.EXTRA_SCALE, 100)
        .putExtra(BatteryManager.EXTRA_BATTERY_LOW, false)
        .putExtra(BatteryManager.EXTRA_STATUS, BatteryManager.BATTERY_STATUS_CHARGING)
        .putExtra(BatteryManager.EXTRA_PLUGGED, BatteryManager.BATTERY_PLUGGED_AC)
        .putExtra(BatteryManager.EXTRA_HEALTH, BatteryManager.BATTERY_HEALTH_GOOD)
        .putExtra(BatteryManager.EXTRA_VOLTAGE, MILLIVOLTS)
        .putExtra(BatteryManager.EXTRA_TEMPERATURE, TENTHS_OF_A_DEGREE)
        .putExtra(BatteryManager.EXTRA_TECHNOLOGY, "Li-ion")
        .putExtra(BatteryManager.EXTRA_ICON_SMALL, android.R.drawable.ic_lock_idle_charging);
  }

  /** Answers {@code BatteryManager.getIntProperty}. */
  public static final class Properties extends IBatteryPropertiesRegistrar.Default {
    @Override
    public int getProperty(int id, BatteryProperty property) {
      property.setLong(
          switch (id) {
            case BatteryManager.BATTERY_PROPERTY_CAPACITY -> PERCENT;
            case BatteryManager.BATTERY_PROPERTY_STATUS -> BatteryManager.BATTERY_STATUS_CHARGING;
            case BatteryManager.BATTERY_PROPERTY_CHARGE_COUNTER -> MICROAMPERE_HOURS;
            case BatteryManager.BATTERY_PROPERTY_CURRENT_NOW,
                BatteryManager.BATTERY_PROPERTY_CURRENT_AVERAGE ->
                MICROAMPERES;
            default -> Long.MIN_VALUE;
          });
      return property.getLong() == Long.MIN_VALUE ? -1 : 0;
    }
  }

  /** Answers the manager's questions on charging. */
  public static final class Statistics extends IBatteryStats.Default {
    @Override
    public boolean isCharging() {
      return true;
    }

    @Override
    public long computeChargeTimeRemaining() {
      return -1;
    }

    @Override
    public HealthStatsParceler takeUidSnapshot(int uid) {
      return new HealthStatsParceler(new HealthStatsWriter(UidHealthStats.CONSTANTS));
    }

    @Override
    public HealthStatsParceler[] takeUidSnapshots(int[] uids) {
      return Arrays.stream(uids)
          .mapToObj(this::takeUidSnapshot)
          .toArray(HealthStatsParceler[]::new);
    }

    @Override
    public void takeUidSnapshotsAsync(int[] uids, ResultReceiver receiver) {
      Bundle result = new Bundle();
      result.putParcelableArray(KEY_UID_SNAPSHOTS, takeUidSnapshots(uids));
      receiver.send(0, result);
    }
  }
}
