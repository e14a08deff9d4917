package fixture.activityresult;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;
import fixture.Expect;

/** The bug is in the handling of what a second activity returns. */
public final class MainActivity extends Activity {
  private static final int PICK = 7;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this)
        .button(
            "Pick a colour",
            view -> startActivityForResult(new Intent(this, PickActivity.class), PICK));
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    Expect.that(request == PICK, "a result carries its request code");
    if (result == RESULT_OK) {
      Expect.that("red".equals(data.getStringExtra("colour")), "a result carries its extras");
      Bug.reach("activity-result");
    }
  }
}
