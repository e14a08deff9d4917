package fixture.conditions;

import android.app.Activity;
import android.os.Bundle;
import android.widget.EditText;
import fixture.Bug;
import fixture.Column;

/** One bug needs a wide screen, and one a password that only the user knows. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button(
        "Details",
        view -> {
          if (getResources().getConfiguration().smallestScreenWidthDp >= 600) {
            Bug.reach("tablet");
          }
        });
    EditText password = column.add(new EditText(this));
    password.setHint("Password");
    column.button(
        "Log in",
        view -> {
          if (password.getText().toString().hashCode() == -1458641975) {
            new Column(this).button("Inside", inside -> Bug.reach("inside"));
          }
        });
  }
}
