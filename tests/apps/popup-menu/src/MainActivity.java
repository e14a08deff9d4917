package fixture.popupmenu;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import android.widget.PopupMenu;
import fixture.Bug;
import fixture.Column;

/** The bug is behind an item of a popup menu. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("More", this::showMenu);
  }

  private void showMenu(View anchor) {
    PopupMenu popup = new PopupMenu(this, anchor);
    popup.getMenu().add("Rename");
    popup
        .getMenu()
        .add("Archive")
        .setOnMenuItemClickListener(
            item -> {
              Bug.reach("popup-menu");
              return true;
            });
    popup.show();
  }
}
