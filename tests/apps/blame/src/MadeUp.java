package fixture.blame;

import android.app.Activity;
import android.database.Cursor;
import android.net.Uri;
import android.net.VpnManager;
import fixture.Column;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Carries a made-up null a long way. Its last button crashes on a phone too. */
final class MadeUp {
  private static final class Inbox {
    private final Cursor rows;

    Inbox(Cursor rows) {
      this.rows = rows;
    }

    Cursor rows() {
      return rows;
    }
  }

  private final Map<String, Cursor> byName = new HashMap<>();
  private final Inbox inbox;
  private final Cursor notes;
  private final String session;

  MadeUp(Activity activity, Column column) {
    inbox = new Inbox(query(activity, "com.android.voicemail"));
    byName.put("inbox", inbox.rows());
    notes = query(activity, "org.example.notes");
    session = activity.getSystemService(VpnManager.class).startProvisionedVpnProfileSession();
    column.button("Session", it -> session.trim());
    column.button("Kept", it -> count(inbox.rows()));
    column.button("Listed", it -> byName.get("inbox").close());
    column.button("Required", it -> Objects.requireNonNull(inbox.rows()));
    column.button("Thread", it -> new Thread(() -> inbox.rows().moveToFirst()).start());
    column.button("Notes", it -> notes.moveToLast());
  }

  private static Cursor query(Activity activity, String authority) {
    return activity
        .getContentResolver()
        .query(Uri.parse("content://" + authority), null, null, null, null);
  }

  private static int count(Cursor cursor) {
    return cursor.getCount();
  }
}
