package fixture.longsplash;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** Its one button comes after 45 seconds. */
public class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column
        .label("Loading")
        .postDelayed(() -> column.button("Go", view -> Bug.reach("long-splash")), 45_000);
  }
}
