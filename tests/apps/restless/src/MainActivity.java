package fixture.restless;

import android.animation.ObjectAnimator;
import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import fixture.Bug;
import fixture.Column;

/** Is disabled but for its alias, never comes to rest, and shows half of a surrogate pair. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    ObjectAnimator turning = ObjectAnimator.ofFloat(column.label("Wait"), View.ROTATION, 0, 360);
    turning.setRepeatCount(ObjectAnimator.INFINITE);
    turning.start();
    column.button("猿 \uD83D\uDC12 \uD83D \0", view -> Bug.reach("restless"));
  }
}
