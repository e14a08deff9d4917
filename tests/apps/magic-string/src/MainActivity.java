package fixture.magicstring;

import android.app.Activity;
import android.os.Bundle;
import android.text.Editable;
import android.text.TextWatcher;
import android.view.View;
import android.widget.EditText;
import fixture.Bug;
import fixture.Column;

/** Each bug needs a text that is nowhere in the code, and that is never compared as a whole. */
public final class MainActivity extends Activity implements TextWatcher, View.OnClickListener {
  private EditText voucher;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    EditText search = column.add(new EditText(this));
    search.setHint("Search");
    search.addTextChangedListener(this);
    voucher = column.add(new EditText(this));
    voucher.setHint("Voucher");
    column.button("Redeem", this);
  }

  @Override
  public void beforeTextChanged(CharSequence text, int start, int count, int after) {}

  @Override
  public void onTextChanged(CharSequence text, int start, int before, int count) {}

  @Override
  public void afterTextChanged(Editable editable) {
    String text = editable.toString();
    if (text.length() == 7 && text.startsWith("id:") && text.charAt(4) == '#') {
      Bug.reach("watcher");
    }
  }

  @Override
  public void onClick(View view) {
    String text = voucher.getText().toString();
    if (text.length() == 6 && text.startsWith("GO") && text.endsWith("-9")) {
      Bug.reach("voucher");
    }
  }
}
