package fixture.secretcode;

import android.app.Activity;
import android.os.Bundle;
import android.text.InputType;
import android.widget.EditText;
import fixture.Bug;
import fixture.Column;

/** Each bug needs a value that is nowhere in the code, until the app compares with it. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    EditText word = column.add(new EditText(this));
    word.setHint("Word");
    EditText number = column.add(new EditText(this));
    number.setHint("Code");
    number.setInputType(InputType.TYPE_CLASS_NUMBER);
    column.button(
        "Check",
        view -> {
          checkWord(word.getText().toString());
          checkNumber(number.getText().toString());
        });
  }

  private void checkWord(String typed) {
    if (typed.equals(new StringBuilder("emases nepo").reverse().toString())) {
      Bug.reach("word");
    }
  }

  private void checkNumber(String typed) {
    if (typed.matches("[0-9]{1,9}") && Integer.parseInt(typed) == getPackageName().length() * 271) {
      Bug.reach("number");
    }
  }
}
