package fixture.levels;

import android.app.Activity;
import android.os.Build;
import android.os.Bundle;
import android.widget.Button;
import fixture.Bug;

/** Shows what Android 16 changes for an app that targets it. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Button view = new Button(this);
    setContentView(view);
    view.setOnClickListener(unused -> {});
    view.post(
        () -> {
          int[] place = new int[2];
          view.getLocationOnScreen(place);
          view.setAllCaps(false);
          view.setText(
              String.format(
                  "API %d, %s the status bar, %s",
                  Build.VERSION.SDK_INT,
                  place[1] == 0 ? "behind" : "below",
                  view.getWidth() > view.getHeight() ? "sideways" : "upright"));
        });
  }

  @Override
  @SuppressWarnings("deprecation")
  public void onBackPressed() {
    Bug.reach("old way back");
  }
}
