package fixture.providers;

import android.app.Activity;
import android.content.ContentProviderOperation;
import android.content.ContentUris;
import android.content.ContentValues;
import android.database.ContentObserver;
import android.database.Cursor;
import android.database.sqlite.SQLiteException;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.media.RingtoneManager;
import android.net.Uri;
import android.os.Bundle;
import android.provider.CalendarContract;
import android.provider.CalendarContract.Events;
import android.provider.CalendarContract.Instances;
import android.provider.CallLog;
import android.provider.ContactsContract;
import android.provider.ContactsContract.CommonDataKinds.Phone;
import android.provider.ContactsContract.CommonDataKinds.StructuredName;
import android.provider.ContactsContract.Contacts;
import android.provider.ContactsContract.Data;
import android.provider.MediaStore;
import android.provider.MediaStore.Audio;
import android.provider.MediaStore.Images;
import android.provider.Telephony;
import fixture.Checks;
import fixture.Column;
import fixture.Expect;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * An old app, which gets its permissions and Apache's HTTP client unasked, uses the phone's
 * providers.
 */
@SuppressWarnings("deprecation")
public final class MainActivity extends Activity {
  private static final long WEEK_MILLIS = 7 * 86_400_000L;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Wait", view -> {});
    Checks.runThenReach(
        "providers",
        this::pictures,
        this::music,
        this::contacts,
        this::newContact,
        this::calendar,
        this::mistakes,
        () -> Class.forName("org.apache.http.HttpEntity"));
  }

  private void pictures() throws Exception {
    Uri all = Images.Media.EXTERNAL_CONTENT_URI;
    String path = values(all, "_data", "bucket_display_name = ?", "Camera");
    Expect.that(BitmapFactory.decodeFile(path).getWidth() == 640, "a picture's file decodes");
    expect("1,1", all, "COUNT(*)", "1) GROUP BY (bucket_id");
    Expect.that(
        Images.Thumbnails.getThumbnail(getContentResolver(), 1, Images.Thumbnails.MINI_KIND, null)
            != null,
        "a picture has a thumbnail");
    expect("video/mp4", MediaStore.Video.Media.EXTERNAL_CONTENT_URI, "mime_type", null);
    expect("", MediaStore.getMediaScannerUri(), MediaStore.MEDIA_SCANNER_VOLUME, null);

    BlockingQueue<Boolean> changes = new LinkedBlockingQueue<>();
    getContentResolver()
        .registerContentObserver(
            all,
            true,
            new ContentObserver(null) {
              @Override
              public void onChange(boolean self) {
                changes.add(self);
              }
            });
    Bitmap bitmap = Bitmap.createBitmap(8, 8, Bitmap.Config.ARGB_8888);
    Uri saved = Uri.parse(Images.Media.insertImage(getContentResolver(), bitmap, "007", ""));
    Checks.next(changes, "observers hear of a new picture");
    expect("8", saved, "width", null);
    File file = new File(values(saved, "_data", null));
    Expect.that(
        file.exists() && getContentResolver().delete(saved, null, null) == 1 && !file.exists(),
        "a picture's file goes with its row");
  }

  private void music() {
    expect("Sample Song 1,Sample Song 2", Audio.Media.EXTERNAL_CONTENT_URI, "title", "is_music");
    expect("2", Audio.Albums.EXTERNAL_CONTENT_URI, "numsongs", null);
    expect("Sample Artist", Audio.Artists.EXTERNAL_CONTENT_URI, "artist", null);
    expect("1,2", Audio.Genres.Members.getContentUri("external", 1), "track", null);
    expect("1,2", Audio.Playlists.Members.getContentUri("external", 1), "play_order", null);
    Expect.that(new RingtoneManager(this).getCursor().getCount() > 0, "there are ringtones");
  }

  private void contacts() {
    expect("Sample Contact 2", Phone.CONTENT_URI, Phone.DISPLAY_NAME, "contact_id = ?", "2");
    expect(
        "Sample Contact 3",
        Uri.withAppendedPath(ContactsContract.PhoneLookup.CONTENT_FILTER_URI, "2025550103"),
        "display_name",
        null);
    Uri lookup =
        Contacts.getLookupUri(
            getContentResolver(), ContentUris.withAppendedId(Contacts.CONTENT_URI, 2));
    expect("1", lookup, Contacts.HAS_PHONE_NUMBER, null);
    expect("Sample Contact 1", Uri.parse("content://contacts/people/1"), "name", null);
    expect("Sample Group", ContactsContract.Groups.CONTENT_URI, "title", null);
    expect("+12025550101", CallLog.Calls.CONTENT_URI, "number", "type = ?", "1");
    expect("Sample message 1", Telephony.Sms.Inbox.CONTENT_URI, "body", null);
  }

  private void newContact() throws Exception {
    ArrayList<ContentProviderOperation> batch = new ArrayList<>();
    batch.add(
        ContentProviderOperation.newInsert(ContactsContract.RawContacts.CONTENT_URI)
            .withValue("account_name", null)
            .build());
    batch.add(
        ContentProviderOperation.newInsert(Data.CONTENT_URI)
            .withValueBackReference(Data.RAW_CONTACT_ID, 0)
            .withValue(Data.MIMETYPE, StructuredName.CONTENT_ITEM_TYPE)
            .withValue(StructuredName.GIVEN_NAME, "007")
            .build());
    Uri added = getContentResolver().applyBatch(ContactsContract.AUTHORITY, batch)[0].uri;
    expect("007", Uri.withAppendedPath(Contacts.CONTENT_FILTER_URI, "00"), "display_name", null);
    getContentResolver().delete(added, null, null);
    expect("", Data.CONTENT_URI, "_id", "data2 = '007'");
  }

  private void calendar() {
    long now = System.currentTimeMillis();
    ContentValues event = new ContentValues();
    event.put(Events.CALENDAR_ID, 1);
    event.put(Events.TITLE, "Gym");
    event.put(Events.DTSTART, now);
    event.put(Events.DURATION, "PT1H");
    event.put(Events.RRULE, "FREQ=DAILY;INTERVAL=2;COUNT=3");
    Checks.refused(
        IllegalArgumentException.class,
        "an event needs a time zone",
        () -> getContentResolver().insert(Events.CONTENT_URI, event));
    event.put(Events.EVENT_TIMEZONE, "UTC");
    Uri added = getContentResolver().insert(Events.CONTENT_URI, event);
    Uri weeks = Uri.withAppendedPath(Instances.CONTENT_URI, now + "/" + (now + 2 * WEEK_MILLIS));
    expect("3", weeks, "COUNT(*)", "title = 'Gym' AND end > begin");
    event.put(Events.RRULE, "FREQ=WEEKLY;BYDAY=MO,WE");
    getContentResolver().update(added, event, null, null);
    expect("5", weeks, "COUNT(*)", "title = 'Gym'");
    expect("10", CalendarContract.Reminders.CONTENT_URI, "minutes", "event_id = ?", "1");
  }

  private void mistakes() {
    Checks.refused(
        IllegalArgumentException.class,
        "an unknown column is refused",
        () -> values(Contacts.CONTENT_URI, "shoe_size", null));
    Checks.refused(
        SQLiteException.class,
        "a selection must be SQL",
        () -> values(Contacts.CONTENT_URI, "_id", "_id = = 1"));
    Checks.refused(
        SecurityException.class,
        "writing needs its own permission",
        () -> getContentResolver().delete(CallLog.Calls.CONTENT_URI, null, null));
  }

  private void expect(String expected, Uri uri, String column, String where, String... arguments) {
    String found = values(uri, column, where, arguments);
    Expect.that(found.equals(expected), uri + " gives " + expected + ", not " + found);
  }

  private String values(Uri uri, String column, String where, String... arguments) {
    List<String> values = new ArrayList<>();
    try (Cursor rows =
        getContentResolver().query(uri, new String[] {column}, where, arguments, null)) {
      while (rows.moveToNext()) {
        values.add(rows.getString(0));
      }
    }
    return String.join(",", values);
  }
}
