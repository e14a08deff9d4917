package fixture.login;

import android.app.Activity;
import android.os.Bundle;
import android.widget.EditText;
import fixture.Bug;
import fixture.Column;

/** One crash tells the password, and one needs a name full of markup. */
public final class FoldersActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    EditText name = column.add(new EditText(this));
    name.setHint("Name (a+b)");
    column.button(
        "Create <b>${it}</b>",
        view -> {
          if (name.getText().toString().hashCode() == 1014865200) {
            throw new IllegalArgumentException("hostile: " + name.getText());
          }
          if (name.length() > 0) {
            Bug.reach("folder of " + getIntent().getStringExtra("password"));
          }
        });
  }
}
