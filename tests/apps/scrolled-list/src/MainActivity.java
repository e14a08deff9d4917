package fixture.scrolledlist;

import android.app.Activity;
import android.os.Bundle;
import android.widget.ArrayAdapter;
import android.widget.ListView;
import fixture.Bug;
import fixture.Column;
import java.util.ArrayList;
import java.util.List;

/** The bug is in rows that lie screens below the first. */
public final class MainActivity extends Activity {
  private static final int ROWS = 40;
  private static final int FIRST_BAD_ROW = 30;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      rows.add("Row " + row);
    }
    ListView list = new Column(this).add(new ListView(this));
    list.setAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, rows));
    list.setOnItemClickListener(
        (parent, view, row, id) -> {
          if (row >= FIRST_BAD_ROW) {
            Bug.reach("scrolled-list");
          }
        });
  }
}
