package fixture.controls;

import android.app.Activity;
import android.os.Bundle;
import android.text.InputType;
import android.view.inputmethod.EditorInfo;
import android.widget.ArrayAdapter;
import android.widget.EditText;
import android.widget.ListView;
import android.widget.NumberPicker;
import android.widget.SeekBar;
import fixture.Bug;
import fixture.Column;

/** Each bug is at the far end of a widget that a tap does not work. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    addSearch(column.add(new EditText(this)));
    addPicker(column.add(new NumberPicker(this)));
    addSlider(column.add(new SeekBar(this)));
    addRows(column.add(new ListView(this)));
  }

  private void addSearch(EditText field) {
    field.setInputType(InputType.TYPE_CLASS_TEXT);
    field.setImeOptions(EditorInfo.IME_ACTION_SEARCH);
    field.setOnEditorActionListener(
        (view, action, key) -> {
          if (action == EditorInfo.IME_ACTION_SEARCH && key == null) {
            Bug.reach("action key");
          }
          return true;
        });
  }

  private void addPicker(NumberPicker picker) {
    picker.setMaxValue(12);
    picker.setWrapSelectorWheel(false);
    picker.setDescendantFocusability(NumberPicker.FOCUS_BLOCK_DESCENDANTS);
    picker.setOnValueChangedListener(
        (view, before, value) -> {
          if (value == 12) {
            Bug.reach("picker");
          }
        });
  }

  private void addSlider(SeekBar slider) {
    slider.setMax(1000);
    slider.setOnSeekBarChangeListener(
        new SeekBar.OnSeekBarChangeListener() {
          @Override
          public void onProgressChanged(SeekBar bar, int value, boolean byUser) {
            if (value == bar.getMax()) {
              Bug.reach("slider");
            }
          }

          @Override
          public void onStartTrackingTouch(SeekBar bar) {}

          @Override
          public void onStopTrackingTouch(SeekBar bar) {}
        });
  }

  private void addRows(ListView list) {
    ArrayAdapter<String> rows = new ArrayAdapter<>(this, android.R.layout.simple_list_item_1);
    for (int i = 0; i < 60; i++) {
      rows.add("Row " + i);
    }
    list.setAdapter(rows);
    list.setOnItemClickListener(
        (parent, view, position, id) -> {
          if (position >= 55) {
            Bug.reach("far row");
          }
        });
  }
}
