package fixture.vastmethod;

import android.app.Activity;
import android.view.MotionEvent;

/** A touch goes into a method that is too large to trace: javac copies each finally block. */
public final class MainActivity extends Activity {
  private int sum;

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    add((int) event.getX());
    return true;
  }

  private void add(int x) {
    try {
      sum += 100 / (x + 9);
    } finally {
      try {
        sum += 100 / (x + 8);
      } finally {
        try {
          sum += 100 / (x + 7);
        } finally {
          try {
            sum += 100 / (x + 6);
          } finally {
            try {
              sum += 100 / (x + 5);
            } finally {
              try {
                sum += 100 / (x + 4);
              } finally {
                try {
                  sum += 100 / (x + 3);
                } finally {
                  try {
                    sum += 100 / (x + 2);
                  } finally {
                    try {
                      sum += 100 / (x + 1);
                    } finally {
                      sum += x > sum ? 1 : 2;
                    }
                  }
                }
              }
            }
          }
        }
      }
    }
  }
}
