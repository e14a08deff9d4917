package fixture.scripted;

import android.app.Activity;
import android.content.res.Configuration;
import android.os.Bundle;
import fixture.Column;

/** Handles rotation and the dark theme itself. */
public final class SteadyActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Story.add(this, "create steady");
    new Column(this).button("Tell", view -> Story.tell(this));
  }

  @Override
  public void onConfigurationChanged(Configuration config) {
    super.onConfigurationChanged(config);
    Story.add(this, "told " + MainActivity.describe(config));
  }
}
