package fixture.providerorder;

import android.app.Activity;
import android.net.Uri;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;
import fixture.Expect;

/** The bug can be reached only when the process started in Android's order. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    getContentResolver()
        .query(Uri.parse("content://fixture.providerorder.remote"), null, null, null);
    Expect.that(
        App.STEPS.toString().equals("[attach, provider, application, remote]"),
        "the order of starting, which was " + App.STEPS);
    new Column(this).button("Continue", view -> Bug.reach("provider-order"));
  }
}
