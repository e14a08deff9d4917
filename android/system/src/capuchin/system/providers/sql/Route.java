package capuchin.system.providers.sql;

import android.database.DatabaseUtils;
import android.net.Uri;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A family of URIs.
 *
 * @param path a regular expression for the encoded path, without its outer slashes
 * @param view what a query reads
 * @param table what a change writes, or null if the URI is read-only
 * @param where which rows belong to the URI; {@code $1} stands for the path's first group
 * @param type the MIME type
 */
public record Route(String path, String view, String table, String where, String type) {
  private static final Pattern GROUP = Pattern.compile("\\$(\\d)");

  /** The routes of a collection and of each of its rows. */
  public static List<Route> rows(
      String path, String view, String table, String where, String kind) {
    long groups = Pattern.compile(path).matcher("").groupCount();
    return List.of(
        new Route(path, view, table, where, "vnd.android.cursor.dir/" + kind),
        new Route(
            path + "/(-?\\d+)",
            view,
            table,
            where + " AND _id = $" + (groups + 1),
            "vnd.android.cursor.item/" + kind));
  }

  public static List<Route> readOnly(String path, String view, String where, String kind) {
    return List.of(new Route(path, view, null, where, "vnd.android.cursor.dir/" + kind));
  }

  /** This route with the URI's values in its condition, or null if the URI is not one of its. */
  Route bind(Uri uri) {
    Matcher match =
        Pattern.compile("/*" + path + "/*").matcher(Objects.toString(uri.getEncodedPath(), ""));
    if (!match.matches()) {
      return null;
    }
    String bound =
        GROUP
            .matcher(where)
            .replaceAll(group -> literal(match.group(Integer.parseInt(group.group(1)))));
    return new Route(path, view, table, bound, type);
  }

  private static String literal(String encoded) {
    return Matcher.quoteReplacement(
        DatabaseUtils.sqlEscapeString(Uri.decode(Objects.toString(encoded, ""))));
  }
}
