package fixture.intercepted;

import android.app.Activity;
import android.os.Bundle;
import android.view.MotionEvent;
import android.widget.Button;
import android.widget.FrameLayout;
import fixture.Bug;
import fixture.Column;

/** Two buttons with a bug each. A layout keeps every touch from one of them. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Open", view -> Bug.reach("open"));
    FrameLayout guard =
        new FrameLayout(this) {
          @Override
          public boolean onInterceptTouchEvent(MotionEvent event) {
            return true;
          }
        };
    Button guarded = new Button(this);
    guarded.setText("Guarded");
    guarded.setFocusable(false);
    guarded.setOnClickListener(view -> Bug.reach("guarded"));
    column.add(guard).addView(guarded);
  }
}
