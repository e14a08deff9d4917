package fixture.obfuscated;

import android.app.Activity;
import android.os.Bundle;
import fixture.Column;

/** Its crash lies in classes that are renamed, and in a method that is inlined. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    Ledger ledger = new Ledger();
    column.button("Add", view -> ledger.add(view.getWidth()));
    column.button("Average", view -> setTitle("Average " + ledger.average()));
  }
}
