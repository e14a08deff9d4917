package fixture.magicinteger;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import android.widget.DatePicker;
import fixture.Bug;
import fixture.Column;

/** Its bug needs one date, from a picker that only later builds show. */
public final class MainActivity extends Activity implements DatePicker.OnDateChangedListener {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.label("Birthday");
    DatePicker picker = column.add(new DatePicker(this));
    picker.init(2020, 0, 1, this);
    picker.setVisibility(View.GONE);
  }

  @Override
  public void onDateChanged(DatePicker picker, int year, int month, int day) {
    if (day == 15 && month * 2 + 1 == 13 && year - day == 2016) {
      Bug.reach("date");
    }
  }
}
