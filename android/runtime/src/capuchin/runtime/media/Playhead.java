package capuchin.runtime.media;

import android.os.SystemClock;

/** A position that moves with the virtual clock. */
public final class Playhead {
  private double position;
  private double unitsPerMilli;
  private long since;

  public long position() {
    return (long) exactPosition();
  }

  public void moveTo(long target) {
    position = target;
    since = SystemClock.uptimeMillis();
  }

  /** A speed of 0 holds it still. */
  public void setSpeed(double newUnitsPerMilli) {
    position = exactPosition();
    since = SystemClock.uptimeMillis();
    unitsPerMilli = newUnitsPerMilli;
  }

  public boolean isMoving() {
    return unitsPerMilli > 0;
  }

  /** It must be moving. */
  public long millisUntil(long target) {
    return (long) Math.ceil((target - exactPosition()) / unitsPerMilli);
  }

  private double exactPosition() {
    return position + (SystemClock.uptimeMillis() - since) * unitsPerMilli;
  }
}
