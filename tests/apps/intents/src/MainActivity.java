package fixture.intents;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import fixture.Column;

/** A user can get to the details, but never to the hidden activity. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Details", view -> startActivity(new Intent(this, DetailActivity.class)));
    column.button(
        "Nothing",
        view -> {
          if (view.getWidth() < 0) {
            startActivity(new Intent(this, HiddenActivity.class).putExtra("door", "ba" + "ck"));
          }
        });
  }
}
