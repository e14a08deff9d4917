package org.example.splitter;

import android.app.Activity;
import android.os.Bundle;
import android.widget.EditText;

/** The form for a new expense. */
public final class AddExpenseActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.add_expense);
    findViewById(R.id.save).setOnClickListener(view -> save());
  }

  private void save() {
    EditText title = findViewById(R.id.title);
    EditText amount = findViewById(R.id.amount);
    if (title.length() == 0) {
      title.setError(getString(R.string.title_needed));
      return;
    }
    // Bug: the title is checked, but the amount may be empty too.
    long cents = Math.round(Double.parseDouble(amount.getText().toString()) * 100);
    SplitterApp.trip(this).expenses.add(new Expense(title.getText().toString(), cents));
    finish();
  }
}
