package org.example.splitter;

import android.app.Activity;
import android.app.Application;

/** A bill splitter with three bugs of everyday kinds. Search for "Bug:" to see them. */
public final class SplitterApp extends Application {
  private final Trip trip = new Trip();

  static Trip trip(Activity activity) {
    return ((SplitterApp) activity.getApplication()).trip;
  }

  @Override
  public void onCreate() {
    super.onCreate();
    trip.expenses.add(new Expense("Tram tickets", 1860));
    trip.expenses.add(new Expense("Custard tarts", 720));
    trip.expenses.add(new Expense("Dinner by the river", 8450));
  }
}
