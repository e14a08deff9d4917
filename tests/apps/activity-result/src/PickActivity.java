package fixture.activityresult;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import fixture.Column;

/** Returns a colour. */
public final class PickActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this)
        .button(
            "Red",
            view -> {
              setResult(RESULT_OK, new Intent().putExtra("colour", "red"));
              finish();
            });
  }
}
