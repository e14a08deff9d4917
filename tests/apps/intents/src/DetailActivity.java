package fixture.intents;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** Its bug is a user's, however it is first met. */
public final class DetailActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Share", view -> Bug.reach("details"));
  }
}
