package fixture.gates;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** Its bugs need typing key by key, work that outlasts a frame, and files of many types. */
public final class MainActivity extends Activity {
  private final Imports imports = new Imports(this, () -> Bug.reach("files"));

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.add(new CodeBoxes(this, () -> Bug.reach("keys")));
    column.button("Derive a key", view -> new Derivation(() -> Bug.reach("derivation")).start());
    column.button("Import", view -> imports.start());
  }

  @Override
  protected void onActivityResult(int request, int code, Intent data) {
    imports.take(request, code == RESULT_OK ? data.getData() : null);
  }
}
