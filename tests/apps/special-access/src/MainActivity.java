package fixture.specialaccess;

import android.Manifest;
import android.app.Activity;
import android.content.Intent;
import android.content.SharedPreferences;
import android.content.pm.PackageManager;
import android.os.Bundle;
import android.widget.TextView;
import fixture.Bug;
import fixture.Column;
import fixture.Expect;

/** Asks for one kind of access after the other, for as long as the person grants them. */
public class MainActivity extends Activity {
  private TextView progress;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    progress = column.label("Nothing asked");
    column.button("Set up", view -> askForNext(-1));
    for (String name :
        new String[] {
          Manifest.permission.SYSTEM_ALERT_WINDOW, Manifest.permission.WRITE_SECURE_SETTINGS
        }) {
      Expect.that(
          checkSelfPermission(name) == PackageManager.PERMISSION_DENIED,
          "a permission that needs a signature is not granted");
    }
  }

  @Override
  protected void onActivityResult(int asked, int result, Intent data) {
    askForNext(asked);
  }

  private void askForNext(int asked) {
    SharedPreferences opened = getPreferences(MODE_PRIVATE);
    for (Kind kind : Kind.values()) {
      if (!kind.isGranted(this)) {
        progress.setText("Lacks " + kind);
        if (kind.ordinal() != asked) {
          opened.edit().putBoolean(kind.name(), true).apply();
          startActivityForResult(kind.request(this), kind.ordinal());
        }
        return;
      }
      Expect.that(opened.contains(kind.name()), kind + " starts denied");
    }
    progress.setText("Has all");
    Bug.reach("all granted");
  }
}
