package capuchin.runtime.natives;

import java.util.Arrays;

/** What libandroidx.graphics.path.so does from Android 14 on: it turns conics into quadratics. */
public final class Conics {
  private static final int MAX_HALVINGS = 5;

  private Conics() {}

  /**
   * Returns the number of curves. If they fit, {@code out} gets the start point and then each
   * curve's control point and end point.
   */
  public static int internalConicToQuadratics(
      float[] points, int offset, float[] out, float weight, float tolerance) {
    float[] conic = Arrays.copyOfRange(points, offset, offset + 6);
    double error =
        Math.abs((weight - 1) / (4 * (weight + 1)))
            * Math.hypot(conic[0] - 2 * conic[2] + conic[4], conic[1] - 2 * conic[3] + conic[5]);
    int halvings = 0;
    for (; halvings < MAX_HALVINGS && error > tolerance; halvings++) {
      error /= 4;
    }
    int count = 1 << halvings;
    if (out.length >= 2 + 4 * count) {
      System.arraycopy(conic, 0, out, 0, 2);
      halve(conic, weight, count, out, 2);
    }
    return count;
  }

  private static void halve(float[] conic, float weight, int count, float[] out, int at) {
    if (count == 1) {
      System.arraycopy(conic, 2, out, at, 4);
      return;
    }
    float[] first = conic.clone();
    float[] second = conic.clone();
    for (int axis = 0; axis < 2; axis++) {
      float pull = weight * conic[2 + axis];
      first[2 + axis] = (conic[axis] + pull) / (1 + weight);
      second[2 + axis] = (conic[4 + axis] + pull) / (1 + weight);
      first[4 + axis] = (first[2 + axis] + second[2 + axis]) / 2;
      second[axis] = first[4 + axis];
    }
    float halfWeight = (float) Math.sqrt((1 + weight) / 2);
    halve(first, halfWeight, count / 2, out, at);
    halve(second, halfWeight, count / 2, out, at + 2 * count);
  }
}
