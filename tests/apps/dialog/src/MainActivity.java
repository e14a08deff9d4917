package fixture.dialog;

import android.app.Activity;
import android.app.AlertDialog;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** The bug is behind a dialog's button. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Delete", view -> confirm());
  }

  private void confirm() {
    new AlertDialog.Builder(this)
        .setMessage("Delete everything?")
        .setNegativeButton("Keep", null)
        .setPositiveButton("Really delete", (dialog, which) -> Bug.reach("dialog"))
        .show();
  }
}
