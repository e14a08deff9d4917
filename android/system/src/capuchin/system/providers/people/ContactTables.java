package capuchin.system.providers.people;

import android.database.sqlite.SQLiteDatabase;
import android.provider.ContactsContract;
import android.provider.ContactsContract.CommonDataKinds;
import capuchin.system.providers.sql.Schema;
import java.util.List;

/** The address book's tables. Each raw contact is a contact of its own, with the same id. */
final class ContactTables {
  static final String ITEM = "vnd.android.cursor.item/";

  private static final String NAME =
      "COALESCE(%s, %s, %s)"
          .formatted(
              first("data1", "name"), first("data1", "email_v2"), first("data1", "phone_v2"));

  private ContactTables() {}

  @SuppressWarnings("deprecation") // The contract of Android 1 is still served.
  static void create(Schema schema) {
    schema.table(
        "raw_contacts",
        "deleted=0 dirty=0 version=1 starred=0 pinned=0 times_contacted=0 last_time_contacted=0"
            + " send_to_voicemail=0 aggregation_mode=0",
        ContactsContract.RawContacts.class);
    schema.table(
        "data",
        "raw_contact_id mimetype res_package is_primary=0 is_super_primary=0 data_version=0"
            + " is_read_only=0 data_sync1 data_sync2 data_sync3 data_sync4 data1 data2 data3 data4"
            + " data5 data6 data7 data8 data9 data10 data11 data12 data13 data14 data15");
    schema.table(
        "groups",
        "deleted=0 group_visible=1 should_sync=1 summ_count=0 summ_phones=0 auto_add=0 favorites=0",
        ContactsContract.Groups.class);
    schema.table("settings", "", ContactsContract.Settings.class);
    schema.table("directories", "", ContactsContract.Directory.class);
    schema.table("agg_exceptions", "", ContactsContract.AggregationExceptions.class);
    schema.table("deleted_contacts", "", ContactsContract.DeletedContacts.class);
    schema.view(
        "view_contacts",
        List.of("raw_contacts"),
        "raw_contacts",
        """
        contact_id = _id
        name_raw_contact_id = _id
        lookup = 'key' || _id
        display_name = %1$s
        display_name_alt = %1$s
        sort_key = %1$s
        sort_key_alt = %1$s
        phonebook_label = upper(substr(%1$s, 1, 1))
        display_name_source = 40
        has_phone_number = CAST(%2$s NOT NULL AS INTEGER)
        in_visible_group = CAST(1 AS INTEGER)
        in_default_directory = CAST(1 AS INTEGER)
        is_user_profile = CAST(0 AS INTEGER)
        contact_last_updated_timestamp = CAST(1748779200000 AS INTEGER)
        """
            .formatted(NAME, first("data1", "phone_v2")),
        ContactsContract.Contacts.class);
    String join = "data JOIN view_contacts ON view_contacts._id = raw_contact_id";
    schema.view(
        "view_data",
        List.of("data", "view_contacts"),
        join,
        "data_id = data._id\ngroup_sourceid = NULL",
        ContactsContract.Data.class,
        ContactsContract.Contacts.Entity.class);
    schema.view("entities", List.of("view_data"), "view_data", "_id = raw_contact_id");
    schema.view(
        "phone_lookup",
        List.of("view_data"),
        "view_data WHERE mimetype = '" + ITEM + "phone_v2'",
        """
        _id = contact_id
        number = data1
        type = data2
        label = data3
        normalized_number = data4
        """,
        ContactsContract.PhoneLookup.class);
    schema.view(
        "people",
        List.of("view_contacts"),
        "view_contacts",
        "name = display_name",
        android.provider.Contacts.People.class);
    schema.view(
        "phones",
        List.of("phone_lookup"),
        "phone_lookup",
        "_id = data_id\nperson = contact_id\nname = display_name",
        android.provider.Contacts.Phones.class);
    schema.view(
        "contact_methods",
        List.of("view_data"),
        "view_data WHERE mimetype = '" + ITEM + "email_v2'",
        "person = contact_id\n"
            + "name = display_name\n"
            + "kind = CAST(1 AS INTEGER)\n"
            + "data = data1\n"
            + "type = data2",
        android.provider.Contacts.ContactMethods.class);
    schema.run(
        """
        CREATE TRIGGER forget AFTER DELETE ON raw_contacts BEGIN
          DELETE FROM data WHERE raw_contact_id = old._id; END

        INSERT INTO groups (title, summ_count, summ_phones) VALUES ('Sample Group', 3, 3)

        INSERT INTO directories (_id, packageName) VALUES (0, 'com.android.providers.contacts')
        """);
    for (int i = 1; i <= 3; i++) {
      addSample(schema.db(), i);
    }
  }

  private static void addSample(SQLiteDatabase db, int id) {
    db.execSQL("INSERT INTO raw_contacts (starred) VALUES (?)", new Object[] {id == 1 ? 1 : 0});
    String insert =
        "INSERT INTO data (raw_contact_id, mimetype, data1, data2, data3, data4) VALUES ("
            + id
            + ", '"
            + ITEM
            + "' || ?, ?, ?, ?, ?)";
    // The phone number comes first, so that data row 1 is one.
    db.execSQL(
        insert,
        new Object[] {
          "phone_v2",
          "+1 202-555-010" + id,
          CommonDataKinds.Phone.TYPE_MOBILE,
          null,
          "+1202555010" + id
        });
    db.execSQL(
        insert,
        new Object[] {
          "email_v2", "contact" + id + "@example.com", CommonDataKinds.Email.TYPE_HOME, null, null
        });
    db.execSQL(
        insert,
        new Object[] {
          "postal-address_v2",
          id + " Sample Street",
          CommonDataKinds.StructuredPostal.TYPE_HOME,
          null,
          id + " Sample Street"
        });
    db.execSQL(
        insert, new Object[] {"name", "Sample Contact " + id, "Sample", "Contact " + id, null});
    db.execSQL(
        insert,
        new Object[] {
          "contact_event", "1990-06-1" + id, CommonDataKinds.Event.TYPE_BIRTHDAY, null, null
        });
    db.execSQL(insert, new Object[] {"group_membership", 1, null, null, null});
  }

  private static String first(String column, String kind) {
    return "(SELECT %s FROM data WHERE raw_contact_id = raw_contacts._id AND mimetype = '%s')"
        .formatted(column, ITEM + kind);
  }
}
