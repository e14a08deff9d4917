package capuchin.system.providers.people;

import android.Manifest.permission;
import android.content.ContentValues;
import android.net.Uri;
import android.provider.Telephony;
import capuchin.system.components.CoreServices;
import capuchin.system.providers.UriGrants;
import capuchin.system.providers.sql.Route;
import capuchin.system.providers.sql.Schema;
import capuchin.system.providers.sql.SqlProvider;
import java.util.List;

/** Text messages. Only the default messaging app may change them, so changes are ignored. */
public final class SmsProvider extends SqlProvider {
  private static final List<List<Route>> ROUTES =
      List.of(
          Route.rows("", "sms", null, "1", "sms"),
          Route.rows("inbox", "sms", null, "type = 1", "sms"),
          Route.rows("sent", "sms", null, "type = 2", "sms"),
          Route.rows("(?:draft|outbox|failed|queued)", "sms", null, "0", "sms"),
          Route.readOnly("conversations", "conversations", "1", "sms-chat"),
          Route.readOnly("conversations/(\\d+)", "sms", "thread_id = $1", "sms-chat"));

  public SmsProvider(CoreServices core, UriGrants grants) {
    super(core, grants, "sms");
  }

  @Override
  protected List<List<Route>> routes() {
    return ROUTES;
  }

  @Override
  protected void create(Schema schema) {
    schema.table(
        "sms",
        "read=1 seen=1 status=-1 locked=0 error_code=0 date_sent=0 sub_id=1",
        Telephony.TextBasedSmsColumns.class);
    schema.view(
        "conversations",
        List.of("sms"),
        "sms GROUP BY thread_id",
        "date = MAX(date)\nsnippet = body\nmsg_count = COUNT(*)");
    schema.run(
        """
        INSERT INTO sms (thread_id, address, type, date, body) VALUES
          (1, '+12025550101', 1, 1749546000000, 'Sample message 1'),
          (1, '+12025550101', 2, 1749549600000, 'Sample message 2')
        """);
  }

  @Override
  protected String admit(Uri uri, Route route, boolean write) {
    return require(uri, write, permission.READ_SMS, permission.READ_SMS);
  }

  @Override
  public Uri insert(Uri uri, ContentValues values) {
    return rejectInsert(uri, values);
  }

  @Override
  public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
    return 0;
  }

  @Override
  public int delete(Uri uri, String selection, String[] arguments) {
    return 0;
  }
}
