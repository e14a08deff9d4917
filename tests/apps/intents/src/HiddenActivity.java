package fixture.intents;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** It crashes only with what its sender puts in. */
public final class HiddenActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).label("Hidden");
    if (String.valueOf(getIntent().getStringExtra("door")).hashCode() == 3015911) {
      Bug.reach("hidden");
    }
  }
}
