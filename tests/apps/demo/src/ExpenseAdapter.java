package org.example.splitter;

import android.content.Context;
import android.view.View;
import android.view.ViewGroup;
import android.widget.ArrayAdapter;
import android.widget.TextView;
import java.util.List;

/** Shows each expense as a row. */
final class ExpenseAdapter extends ArrayAdapter<Expense> {
  ExpenseAdapter(Context context, List<Expense> expenses) {
    super(context, R.layout.expense, R.id.title, expenses);
  }

  @Override
  public View getView(int position, View recycled, ViewGroup parent) {
    View row = super.getView(position, recycled, parent);
    Expense expense = getItem(position);
    row.<TextView>findViewById(R.id.title).setText(expense.title);
    row.<TextView>findViewById(R.id.amount).setText(Expense.format(expense.cents));
    return row;
  }
}
