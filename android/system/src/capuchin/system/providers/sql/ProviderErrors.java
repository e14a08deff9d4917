package capuchin.system.providers.sql;

import android.database.sqlite.SQLiteException;
import android.os.StrictMode;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.binder.Refusal;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the app's mistakes from a provider's own. */
final class ProviderErrors {
  /** Android's private tables are not all here, so SQL that names one may be right on a phone. */
  private static final Pattern PRIVATE_SCHEMA =
      Pattern.compile(
          "no such (table|function|collation|column: (\\w+\\.|(mimetype|account|package)_id))");

  private static final Pattern UNKNOWN_COLUMN = Pattern.compile("no such column: (\\w+)[ :]");

  private ProviderErrors() {}

  /** Runs a provider's work. What it throws is a limit, unless it is a {@link Refusal}. */
  static <T> T guard(String authority, Supplier<T> work) {
    // On a phone the disk is used by another process.
    StrictMode.ThreadPolicy policy = StrictMode.allowThreadDiskWrites();
    try {
      return work.get();
    } catch (RuntimeException e) {
      boolean refused =
          Arrays.stream(e.getStackTrace())
              .dropWhile(
                  frame ->
                      !frame
                          .getClassName()
                          .matches("capuchin\\.system\\..*|android\\.content\\.ContentProvider.*"))
              .limit(1)
              .noneMatch(frame -> frame.getClassName().startsWith("capuchin."));
      throw refused ? e : Limits.mark(e, LimitKind.CONTENT_PROVIDER, authority);
    } finally {
      StrictMode.setThreadPolicy(policy);
    }
  }

  /**
   * What to throw for a failed statement, of which the app wrote {@code projection} and {@code
   * clauses}.
   */
  static RuntimeException ofQuery(RuntimeException failure, String[] projection, String clauses) {
    String message = String.valueOf(failure.getMessage());
    Matcher unknown = UNKNOWN_COLUMN.matcher(message);
    if (unknown.find()) {
      String column = unknown.group(1);
      if (projection != null && Arrays.asList(projection).contains(column)) {
        return Refusal.of(new IllegalArgumentException("Invalid column " + column));
      }
      return clauses.contains(column) ? Refusal.of(new SQLiteException(message)) : failure;
    }
    // A selection that closes the provider's brackets depends on how many there are.
    if (PRIVATE_SCHEMA.matcher(message).find()
        || clauses.toUpperCase(Locale.ROOT).contains("GROUP BY")) {
      return failure;
    }
    if (failure instanceof IllegalArgumentException && message.contains("bind")) {
      return Refusal.of(new IllegalArgumentException(message));
    }
    return message.matches("(?s).*(syntax error|unrecognized token|incomplete input).*")
        ? Refusal.of(new SQLiteException(message))
        : failure;
  }
}
