package capuchin.system.providers.people;

import android.Manifest.permission;
import android.net.Uri;
import android.provider.CallLog;
import capuchin.system.components.CoreServices;
import capuchin.system.providers.UriGrants;
import capuchin.system.providers.sql.Route;
import capuchin.system.providers.sql.Schema;
import capuchin.system.providers.sql.SqlProvider;
import java.util.List;

/** The calls made and taken. */
public final class CallLogProvider extends SqlProvider {
  private static final List<List<Route>> ROUTES =
      List.of(
          Route.rows("calls", "calls", "calls", "1", "calls"),
          Route.readOnly("calls/filter/([^/]+)", "calls", "number = $1", "calls"));

  public CallLogProvider(CoreServices core, UriGrants grants) {
    super(core, grants, CallLog.AUTHORITY);
  }

  @Override
  protected List<List<Route>> routes() {
    return ROUTES;
  }

  @Override
  protected void create(Schema schema) {
    schema.table(
        "calls", "new=0 is_read=1 presentation=1 features=0 duration=0", CallLog.Calls.class);
    schema.run(
        """
        INSERT INTO calls (number, name, type, date, duration) VALUES
          ('+12025550101', 'Sample Contact 1', 1, 1749546000000, 65),
          ('+12025550102', 'Sample Contact 2', 2, 1749549600000, 30)
        """);
  }

  @Override
  protected String admit(Uri uri, Route route, boolean write) {
    return require(uri, write, permission.READ_CALL_LOG, permission.WRITE_CALL_LOG);
  }
}
