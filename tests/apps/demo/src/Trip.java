package org.example.splitter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The expenses of a trip, and who is on it. */
final class Trip {
  final List<String> people = Arrays.asList("Me", "Partner", "Friend");
  final List<Expense> expenses = new ArrayList<>();
  private Expense deleted;
  private int deletedFrom;

  long totalCents() {
    long total = 0;
    for (Expense expense : expenses) {
      total += expense.cents;
    }
    return total;
  }

  /** Bug: nothing keeps the user from sharing the bill among nobody. */
  long shareCents(int payers) {
    return totalCents() / payers;
  }

  void delete(int position) {
    deleted = expenses.remove(position);
    deletedFrom = position;
  }

  boolean canUndo() {
    return deleted != null;
  }

  void undoDelete() {
    expenses.add(deletedFrom, deleted);
    deleted = null;
  }
}
