package fixture.login;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;

/** Opening it shows as a crash. */
public final class BillingActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Bug.reach("billed");
  }
}
