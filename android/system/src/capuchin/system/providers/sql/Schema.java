package capuchin.system.providers.sql;

import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import capuchin.hidden.Reflect;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes tables and views that have every column that Android's contract classes name. */
public record Schema(SQLiteDatabase db) {
  private static final Pattern NOT_A_COLUMN =
      Pattern.compile(
          "_COUNT|TAG|(CONTENT|EXTRA|ACTION|DEFAULT|QUERY|PARAM|ENTRY)_.*|.*_(PARAM|PARAM_KEY|PARAMETER|DIRECTORY)");

  /** Columns that keep "007" as it is. In the others, text that looks like a number becomes one. */
  private static final Pattern TEXT =
      Pattern.compile(
          "(?i)data(\\d|1[0-4])|.*(name|title|number|description|location|address|body|subject|sync\\d+|sync_id|sync_data\\d+|sourceid|notes|_key)|album|artist|genre|value");

  private static final ClassValue<Set<String>> COLUMNS =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> contract) {
          Set<String> names = new TreeSet<>();
          for (Field field : contract.getFields()) {
            if (field.getType() == String.class
                && !NOT_A_COLUMN.matcher(field.getName()).matches()) {
              String value = Reflect.get(field.getDeclaringClass(), field.getName());
              if (value != null && value.matches("\\w+")) {
                names.add(value);
              }
            }
          }
          return names;
        }
      };

  /** {@code extra} lists further columns and defaults, as in {@code "hidden deleted=0"}. */
  public void table(String name, String extra, Class<?>... contracts) {
    Map<String, String> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    columnsOf(contracts).forEach(column -> columns.put(column, ""));
    for (String column : extra.strip().split("\\s+")) {
      String[] parts = column.split("=");
      columns.put(parts[0], parts.length > 1 ? " DEFAULT " + parts[1] : "");
    }
    columns.remove("");
    columns.remove("_id");
    StringBuilder sql =
        new StringBuilder("CREATE TABLE " + name + " (_id INTEGER PRIMARY KEY AUTOINCREMENT");
    columns.forEach(
        (column, initial) ->
            sql.append(
                ", `"
                    + column
                    + (TEXT.matcher(column).matches() ? "` TEXT" : "` INTEGER")
                    + initial));
    db.execSQL(sql + ")");
  }

  /**
   * A column comes from {@code computed}, whose lines are {@code name = expression}; else from the
   * first of the {@code sources} that has it; else it is null.
   */
  public void view(
      String name, List<String> sources, String from, String computed, Class<?>... contracts) {
    Map<String, String> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    computed
        .lines()
        .map(line -> line.split(" = ", 2))
        .forEach(parts -> columns.put(parts[0], parts[1]));
    for (String source : sources) {
      columns(source).forEach(column -> columns.putIfAbsent(column, source + ".`" + column + "`"));
    }
    columnsOf(contracts).forEach(column -> columns.putIfAbsent(column, "NULL"));
    StringBuilder sql =
        new StringBuilder(
            "CREATE VIEW " + name + " AS SELECT " + columns.remove("_id") + " AS _id");
    columns.forEach((column, value) -> sql.append(", " + value + " AS `" + column + "`"));
    db.execSQL(sql + " FROM " + from);
  }

  /** Runs statements that are separated by empty lines. */
  public void run(String statements) {
    for (String statement : statements.split("\n\n")) {
      db.execSQL(statement);
    }
  }

  public Set<String> columns(String source) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    try (Cursor none = db.rawQuery("SELECT * FROM " + source + " LIMIT 0", null)) {
      names.addAll(List.of(none.getColumnNames()));
    }
    return names;
  }

  private static Stream<String> columnsOf(Class<?>... contracts) {
    return Arrays.stream(contracts).flatMap(contract -> COLUMNS.get(contract).stream());
  }
}
