package fixture.typedtext;

import android.app.Activity;
import android.os.Bundle;
import android.widget.EditText;
import fixture.Bug;
import fixture.Column;

/** The bug needs text in a field, and then a tap. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    EditText name = column.add(new EditText(this));
    name.setHint("Name");
    name.setSingleLine();
    column.button(
        "Save",
        view -> {
          if (name.length() > 0) {
            Bug.reach("typed-text");
          }
        });
  }
}
