package org.example.splitter;

import android.app.Activity;
import android.os.Bundle;
import android.widget.ArrayAdapter;
import android.widget.ListView;
import android.widget.TextView;

/** Splits the total among the people who are ticked. */
public final class SettleActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.settle);
    Trip trip = SplitterApp.trip(this);
    ListView people = findViewById(R.id.people);
    people.setAdapter(
        new ArrayAdapter<>(this, android.R.layout.simple_list_item_multiple_choice, trip.people));
    people.setItemChecked(0, true);
    findViewById(R.id.split)
        .setOnClickListener(view -> show(trip.shareCents(people.getCheckedItemCount())));
  }

  private void show(long cents) {
    this.<TextView>findViewById(R.id.share)
        .setText(getString(R.string.each_pays, Expense.format(cents)));
  }
}
