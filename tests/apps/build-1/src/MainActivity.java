package fixture.builds;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import fixture.Bug;
import fixture.Column;

/** The build before build-2. Its twin still has the bugs behind "Share" and "Print". */
public class MainActivity extends Activity {
  private String link;
  private String title;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Mended", view -> Bug.reach("mended"));
    column.button(
        "Print",
        view -> {
          throw new IllegalStateException("no printer");
        });
    column.button("Share", this::press).setId(1);
    column.button("Save", this::press).setId(2);
  }

  private void press(View button) {
    if (button.getId() == 1) {
      setTitle(link.trim());
    } else {
      setTitle(title);
    }
  }
}
