package fixture.longpress;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** The bug is behind a long press; a tap on the same button is harmless. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this)
        .button("Hold me", view -> setTitle("Tapped"))
        .setOnLongClickListener(
            view -> {
              Bug.reach("long-press");
              return true;
            });
  }
}
