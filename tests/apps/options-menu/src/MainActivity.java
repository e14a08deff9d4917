package fixture.optionsmenu;

import android.app.Activity;
import android.os.Bundle;
import android.view.Menu;
import android.view.MenuItem;
import fixture.Bug;
import fixture.Column;

/** The bug is behind an item of the overflow menu. */
public final class MainActivity extends Activity {
  private static final int EXPORT = 1;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).label("Nothing to press here");
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    menu.add("About");
    menu.add(Menu.NONE, EXPORT, Menu.NONE, "Export");
    return true;
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem item) {
    if (item.getItemId() == EXPORT) {
      Bug.reach("options-menu");
    }
    return true;
  }
}
