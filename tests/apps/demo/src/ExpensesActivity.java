package org.example.splitter;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.Intent;
import android.os.Bundle;
import android.view.Menu;
import android.view.MenuItem;
import android.widget.ListView;
import android.widget.TextView;

/** The first screen: the total, and the list of expenses. */
public final class ExpensesActivity extends Activity {
  private Trip trip;
  private ExpenseAdapter adapter;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.expenses);
    trip = SplitterApp.trip(this);
    adapter = new ExpenseAdapter(this, trip.expenses);
    ListView list = findViewById(R.id.expenses);
    list.setAdapter(adapter);
    list.setEmptyView(findViewById(R.id.empty));
    list.setOnItemLongClickListener(
        (parent, row, position, id) -> {
          askToDelete(position);
          return true;
        });
    findViewById(R.id.add)
        .setOnClickListener(view -> startActivity(new Intent(this, AddExpenseActivity.class)));
  }

  @Override
  protected void onResume() {
    super.onResume();
    refresh();
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    getMenuInflater().inflate(R.menu.expenses, menu);
    menu.findItem(R.id.undo).setVisible(trip.canUndo());
    return true;
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem item) {
    if (item.getItemId() == R.id.settle_up) {
      startActivity(new Intent(this, SettleActivity.class));
    } else if (item.getItemId() == R.id.undo) {
      // Bug: the menu is not renewed, so a second undo puts null in the list.
      trip.undoDelete();
      refresh();
    }
    return true;
  }

  private void askToDelete(int position) {
    new AlertDialog.Builder(this)
        .setMessage(R.string.delete_question)
        .setNegativeButton(R.string.cancel, null)
        .setPositiveButton(
            R.string.delete,
            (dialog, which) -> {
              trip.delete(position);
              invalidateOptionsMenu();
              refresh();
            })
        .show();
  }

  private void refresh() {
    this.<TextView>findViewById(R.id.total).setText(Expense.format(trip.totalCents()));
    adapter.notifyDataSetChanged();
  }
}
