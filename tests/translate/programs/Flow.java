package programs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Loops, switches, handlers, monitors and arrays, as javac and dx write them. */
public final class Flow implements Supplier<List<Object>> {
  private final List<Object> out = new ArrayList<>();

  @Override
  public List<Object> get() {
    for (int key : new int[] {Integer.MIN_VALUE, -1, 0, 1, 2, 3, 4, 1000, Integer.MAX_VALUE}) {
      out.add(dense(key) + sparse(key));
      out.add(guarded(key));
    }
    out.add(primesBelow(200));
    arrays();
    resources();
    return out;
  }

  private static String dense(int key) {
    switch (key) {
      case -1:
        return "minus";
      case 0:
      case 1:
        return "bit";
      case 3:
        return "three";
      default:
        return "other";
    }
  }

  private static String sparse(int key) {
    switch (key) {
      case Integer.MIN_VALUE:
        return "least";
      case 1000:
        return "thousand";
      case Integer.MAX_VALUE:
        return "most";
      default:
        return "";
    }
  }

  private synchronized double guarded(int key) {
    double result = 0;
    long step = 1;
    try {
      synchronized (out) {
        step = 100L / key;
        result = new float[] {0.5f, 1.5f, 2.5f}[key];
      }
    } catch (ArithmeticException | ArrayIndexOutOfBoundsException thrown) {
      out.add(thrown.getClass().getName() + thrown.getStackTrace()[0]);
      return step;
    } finally {
      out.add(Thread.holdsLock(this) + " " + Thread.holdsLock(out) + " " + step);
    }
    return result * step;
  }

  private static List<Integer> primesBelow(int limit) {
    List<Integer> primes = new ArrayList<>();
    candidates:
    for (int n = 2; n < limit; n++) {
      for (int prime : primes) {
        if (n % prime == 0) {
          continue candidates;
        }
      }
      primes.add(n);
    }
    return primes;
  }

  private void arrays() {
    double[][][] cube = new double[2][3][2];
    cube[1][2][0] += 0.25;
    byte[] bytes = {-128, 0, 127};
    bytes[2]++;
    char[] letters = {'a', '\uffff'};
    letters[1] += 2;
    short[] shorts = {-1, 2};
    shorts[0] >>>= 4;
    boolean[] flags = {true, false};
    flags[1] ^= flags[0];
    long[] longs = {Long.MIN_VALUE, 0, 1};
    out.add(Arrays.deepToString(new Object[] {cube, bytes.clone(), letters, shorts, flags, longs}));
  }

  private void resources() {
    try (AutoCloseable resource =
        () -> {
          throw new IOException("closing");
        }) {
      throw new IllegalStateException("using " + (resource != null));
    } catch (Exception thrown) {
      out.add(thrown + " " + Arrays.toString(thrown.getSuppressed()));
    }
  }
}
