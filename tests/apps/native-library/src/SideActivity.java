package fixture.nativelibrary;

import android.app.Activity;
import android.os.Bundle;
import fixture.Column;

/** It needs no library, unlike the launcher. */
public final class SideActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Close", view -> finish());
  }
}
