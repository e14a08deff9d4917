package fixture.lockscreen;

import android.app.Activity;
import android.content.SharedPreferences;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.TextView;
import fixture.Bug;
import fixture.Column;

/**
 * After a splash screen whose text takes taps, it wants a new PIN twice on its own keypad. The bug
 * needs that PIN again at a later start.
 */
public final class MainActivity extends Activity {
  private static final int LENGTH = 6;

  private SharedPreferences saved;
  private TextView prompt;
  private TextView dots;
  private String typed = "";
  private String chosen;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    saved = getPreferences(MODE_PRIVATE);
    TextView motto = new Column(this).label("Your notes are safe here");
    motto.setOnClickListener(view -> {});
    motto.postDelayed(this::showKeypad, 9000);
  }

  private void showKeypad() {
    Column column = new Column(this);
    prompt = column.label(saved.contains("pin") ? "Enter your PIN" : "Choose a PIN");
    dots = column.label("");
    for (String digits : new String[] {"123", "456", "789", "0"}) {
      LinearLayout row = column.add(new LinearLayout(this));
      for (char digit : digits.toCharArray()) {
        Button key = new Button(this);
        key.setText(String.valueOf(digit));
        key.setOnClickListener(view -> show(typed + digit));
        row.addView(key);
      }
    }
    column.button("OK", view -> handIn(typed));
    column.button("Clear", view -> show(""));
  }

  private void show(String digits) {
    typed = digits;
    dots.setText(digits.replaceAll(".", "\u2022"));
  }

  private void handIn(String pin) {
    show("");
    if (saved.contains("pin")) {
      if (pin.equals(saved.getString("pin", ""))) {
        Bug.reach("lock-screen");
        showNotes();
      } else {
        prompt.setText("Wrong PIN");
      }
    } else if (pin.equals(chosen)) {
      saved.edit().putString("pin", pin).apply();
      showNotes();
    } else {
      chosen = chosen == null && pin.length() == LENGTH ? pin : null;
      prompt.setText(chosen == null ? "Choose a PIN of 6 digits" : "Repeat the PIN");
    }
  }

  private void showNotes() {
    new Column(this).button("Close", view -> finish());
  }
}
