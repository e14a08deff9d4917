package org.example.splitter;

import java.math.BigDecimal;
import java.text.NumberFormat;

/** One thing that was paid for. */
final class Expense {
  final String title;
  final long cents;

  Expense(String title, long cents) {
    this.title = title;
    this.cents = cents;
  }

  static String format(long cents) {
    return NumberFormat.getCurrencyInstance().format(BigDecimal.valueOf(cents, 2));
  }
}
