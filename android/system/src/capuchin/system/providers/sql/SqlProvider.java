package capuchin.system.providers.sql;

import android.content.ContentProvider;
import android.content.ContentProviderOperation;
import android.content.ContentProviderResult;
import android.content.ContentResolver;
import android.content.ContentUris;
import android.content.ContentValues;
import android.content.OperationApplicationException;
import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteException;
import android.net.Uri;
import android.os.Bundle;
import android.os.CancellationSignal;
import android.provider.BaseColumns;
import capuchin.system.components.CoreServices;
import capuchin.system.providers.UriGrants;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A provider that answers from a database of its own, which is made when it is first needed. */
public abstract class SqlProvider extends ContentProvider {
  protected final CoreServices core;
  protected final UriGrants grants;
  private final String name;
  private SQLiteDatabase db;

  /** Providers of the same {@code name} share their database. */
  protected SqlProvider(CoreServices core, UriGrants grants, String name) {
    this.core = core;
    this.grants = grants;
    this.name = name;
  }

  protected abstract List<List<Route>> routes();

  /** Makes the tables and the sample rows. */
  protected abstract void create(Schema schema);

  /** Refuses the app, or returns the condition on the rows that it may use. */
  protected abstract String admit(Uri uri, Route route, boolean write);

  /** Checks and completes a new row. */
  protected void inserting(Uri uri, Route route, ContentValues row) {}

  /** Checks and completes the changes to a row. */
  protected void updating(Route route, long id, ContentValues changes) {}

  protected void deleting(Route route, long id) {}

  /** Throws unless the app holds the permission, or was handed the URI to read. */
  protected final String require(Uri uri, boolean write, String toRead, String toWrite) {
    if (write || !grants.covers(uri)) {
      core.permissions().enforce((write ? "writing " : "reading ") + uri, write ? toWrite : toRead);
    }
    return "1";
  }

  protected final SQLiteDatabase db() {
    if (db == null) {
      File file = core.storage().root().resolve("data/system/" + name + ".db").toFile();
      file.getParentFile().mkdirs();
      db =
          SQLiteDatabase.openDatabase(
              file,
              new SQLiteDatabase.OpenParams.Builder()
                  .addOpenFlags(SQLiteDatabase.CREATE_IF_NECESSARY)
                  .setJournalMode("MEMORY")
                  .setSynchronousMode("OFF")
                  .build());
    }
    return db;
  }

  /** Runs {@code work} in a transaction, and keeps its faults from being blamed on the app. */
  protected final <T> T transact(Supplier<T> work) {
    return ProviderErrors.guard(
        name,
        () -> {
          db().beginTransaction();
          try {
            if (db.getVersion() == 0) {
              create(new Schema(db));
              db.setVersion(1);
            }
            T result = work.get();
            db.setTransactionSuccessful();
            return result;
          } finally {
            db.endTransaction();
          }
        });
  }

  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public String getType(Uri uri) {
    return find(uri).map(Route::type).orElse(null);
  }

  @Override
  public Cursor query(
      Uri uri, String[] projection, String selection, String[] arguments, String order) {
    Bundle query = ContentResolver.createSqlQueryBundle(selection, arguments, order);
    return query(uri, projection, query, null);
  }

  @Override
  public Cursor query(Uri uri, String[] projection, Bundle query, CancellationSignal signal) {
    Cursor rows =
        transact(
            () -> select(uri, route(uri), false, projection, query == null ? Bundle.EMPTY : query));
    rows.setNotificationUri(
        resolver(), new Uri.Builder().scheme("content").authority(uri.getAuthority()).build());
    return rows;
  }

  @Override
  public Uri insert(Uri uri, ContentValues values) {
    long id =
        transact(
            () -> {
              Route route = writable(uri);
              admit(uri, route, true);
              ContentValues row = stored(route, values);
              inserting(uri, route, row);
              return db.insertOrThrow(route.table(), "_id", row);
            });
    Uri inserted = ContentUris.withAppendedId(uri.buildUpon().clearQuery().build(), id);
    changed(inserted, 1);
    return inserted;
  }

  @Override
  public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
    return changed(
        uri,
        transact(
            () -> {
              Route route = writable(uri);
              List<Long> ids = idsToChange(uri, route, selection, arguments);
              for (long id : ids) {
                ContentValues changes = stored(route, values);
                changes.put("_id", id);
                updating(route, id, changes);
                db.update(route.table(), changes, "_id = " + id, null);
              }
              return ids.size();
            }));
  }

  @Override
  public int delete(Uri uri, String selection, String[] arguments) {
    return changed(
        uri,
        transact(
            () -> {
              Route route = writable(uri);
              List<Long> ids = idsToChange(uri, route, selection, arguments);
              for (long id : ids) {
                deleting(route, id);
                db.delete(route.table(), "_id = " + id, null);
              }
              return ids.size();
            }));
  }

  /** All or nothing. */
  @Override
  public ContentProviderResult[] applyBatch(ArrayList<ContentProviderOperation> operations)
      throws OperationApplicationException {
    transact(() -> null);
    db.beginTransaction();
    try {
      ContentProviderResult[] results = super.applyBatch(operations);
      db.setTransactionSuccessful();
      return results;
    } finally {
      db.endTransaction();
    }
  }

  /** Tells the observers of {@code uri}; by default, all those of its authority. */
  protected void announce(Uri uri) {
    resolver().notifyChange(uri.buildUpon().path("").clearQuery().build(), null);
  }

  protected final ContentResolver resolver() {
    return getContext().getContentResolver();
  }

  private int changed(Uri uri, int count) {
    if (count > 0) {
      announce(uri);
    }
    return count;
  }

  private Optional<Route> find(Uri uri) {
    return routes().stream()
        .flatMap(List::stream)
        .map(route -> route.bind(uri))
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** Android knows more URIs than these, so an unknown one is a limit. */
  private Route route(Uri uri) {
    return find(uri).orElseThrow(() -> new IllegalArgumentException("Unknown URL " + uri));
  }

  private Route writable(Uri uri) {
    Route route = route(uri);
    if (route.table() == null) {
      throw new UnsupportedOperationException("Cannot change " + uri);
    }
    return route;
  }

  /** The values without those that are computed, and so cannot be set. */
  private ContentValues stored(Route route, ContentValues values) {
    ContentValues row = values == null ? new ContentValues() : new ContentValues(values);
    Set<String> columns = new Schema(db).columns(route.table());
    for (String column : List.copyOf(row.keySet())) {
      if (!columns.contains(column) || column.equals("_id")) {
        row.remove(column);
      }
    }
    return row;
  }

  private List<Long> idsToChange(Uri uri, Route route, String selection, String[] arguments) {
    Bundle query = new Bundle();
    query.putString(ContentResolver.QUERY_ARG_SQL_SELECTION, selection);
    query.putStringArray(ContentResolver.QUERY_ARG_SQL_SELECTION_ARGS, arguments);
    List<Long> ids = new ArrayList<>();
    try (Cursor rows = select(uri, route, true, new String[] {"_id"}, query)) {
      while (rows.moveToNext()) {
        ids.add(rows.getLong(0));
      }
    }
    return ids;
  }

  private Cursor select(Uri uri, Route route, boolean write, String[] projection, Bundle query) {
    String rows =
        "SELECT * FROM %s WHERE (%s) AND (%s)"
            .formatted(route.view(), route.where(), admit(uri, route, write));
    String clauses = clauses(uri, query);
    String columns =
        projection == null || projection.length == 0
            ? "*"
            : Arrays.stream(projection)
                .map(column -> BaseColumns._COUNT.equals(column) ? "COUNT(*) AS _count" : column)
                .collect(Collectors.joining(", "));
    String distinct = uri.getBooleanQueryParameter("distinct", false) ? "DISTINCT " : "";
    String[] given = query.getStringArray(ContentResolver.QUERY_ARG_SQL_SELECTION_ARGS);
    try {
      Cursor cursor =
          db.rawQuery(
              "SELECT " + distinct + columns + " FROM (" + rows + ") AS " + route.view() + clauses,
              given);
      cursor.getCount();
      return cursor;
    } catch (SQLiteException | IllegalArgumentException e) {
      throw ProviderErrors.ofQuery(e, projection, clauses);
    }
  }

  private static String clauses(Uri uri, Bundle query) {
    String selection = query.getString(ContentResolver.QUERY_ARG_SQL_SELECTION);
    String order =
        query.containsKey(ContentResolver.QUERY_ARG_SORT_COLUMNS)
                && query.getStringArray(ContentResolver.QUERY_ARG_SORT_COLUMNS) != null
            ? ContentResolver.createSqlSortClause(query)
            : query.getString(ContentResolver.QUERY_ARG_SQL_SORT_ORDER);
    String limit =
        query.containsKey(ContentResolver.QUERY_ARG_LIMIT)
            ? query.getInt(ContentResolver.QUERY_ARG_OFFSET)
                + ", "
                + query.getInt(ContentResolver.QUERY_ARG_LIMIT)
            : query.getString(ContentResolver.QUERY_ARG_SQL_LIMIT, uri.getQueryParameter("limit"));
    return clause(" WHERE (%s)", selection)
        + clause(" GROUP BY %s", query.getString(ContentResolver.QUERY_ARG_SQL_GROUP_BY))
        + clause(" ORDER BY %s", order)
        + clause(" LIMIT %s", limit);
  }

  private static String clause(String format, String text) {
    return text == null || text.isBlank() ? "" : format.formatted(text);
  }
}
