package capuchin.system.providers.people;

import android.Manifest.permission;
import android.content.ContentValues;
import android.net.Uri;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import android.provider.ContactsContract;
import android.text.TextUtils;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.binder.Refusal;
import capuchin.system.components.CoreServices;
import capuchin.system.providers.UriGrants;
import capuchin.system.providers.sql.Route;
import capuchin.system.providers.sql.Schema;
import capuchin.system.providers.sql.SqlProvider;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The address book. */
public final class ContactsProvider extends SqlProvider {
  private static final String PHONE = kind("phone_v2");
  private static final String EMAIL = kind("email_v2");
  private static final String TEXT = "(?:/([^/]*))?";
  private static final String NAMED = "(' ' || display_name) LIKE '% ' || $1 || '%'";
  private static final String NAMED_OR_HOLDS =
      " AND (" + NAMED + " OR data1 LIKE '%' || $1 || '%')";
  private static final String CONTACT =
      "contacts/(?:lookup/key(\\d+)(?:/\\d+)?|(?:lookup/[^/]+/)?(-?\\d+))";
  private static final String IS_CONTACT = "contact_id IN ($1, $2)";

  private static final List<List<Route>> ROUTES =
      List.of(
          Route.rows("contacts", "view_contacts", "raw_contacts", "1", "contact"),
          List.of(
              new Route(
                  CONTACT,
                  "view_contacts",
                  "raw_contacts",
                  IS_CONTACT,
                  ContactsContract.Contacts.CONTENT_ITEM_TYPE)),
          Route.readOnly(CONTACT + "/(?:data|entities)", "view_data", IS_CONTACT, "data"),
          Route.readOnly(
              CONTACT + "/photo", "view_data", IS_CONTACT + " AND " + kind("photo"), "photo"),
          Route.readOnly(
              "(?:contacts/lookup/[^/]+|contacts/frequent|profile|profile/raw_contacts)",
              "view_contacts",
              "0",
              "contact"),
          Route.readOnly("profile/(?:data|entities|photo)(?:/.*)?", "view_data", "0", "data"),
          Route.readOnly("contacts/filter" + TEXT, "view_contacts", NAMED, "contact"),
          Route.readOnly("contacts/strequent", "view_contacts", "starred", "contact"),
          Route.readOnly(
              "contacts/group/([^/]+)",
              "view_contacts",
              "_id IN (SELECT raw_contact_id FROM data JOIN groups ON groups._id = data1 WHERE"
                  + " title = $1 AND "
                  + kind("group_membership")
                  + ")",
              "contact"),
          Route.rows("raw_contacts", "view_contacts", "raw_contacts", "1", "raw_contact"),
          Route.rows(
              "raw_contacts/(\\d+)/data", "view_data", "data", "raw_contact_id = $1", "data"),
          Route.readOnly(
              "raw_contacts/(\\d+)/entity", "entities", "_id = $1", "raw_contact_entity"),
          Route.readOnly("raw_contact_entities", "entities", "1", "raw_contact_entity"),
          Route.rows("data", "view_data", "data", "1", "data"),
          Route.rows("data/(?:phones|callables)", "view_data", "data", PHONE, "phone_v2"),
          Route.rows("data/emails", "view_data", "data", EMAIL, "email_v2"),
          Route.rows(
              "data/postals", "view_data", "data", kind("postal-address_v2"), "postal-address_v2"),
          Route.readOnly(
              "data/(?:phones|callables)/filter" + TEXT,
              "view_data",
              PHONE + NAMED_OR_HOLDS,
              "phone_v2"),
          Route.readOnly(
              "data/emails/filter" + TEXT, "view_data", EMAIL + NAMED_OR_HOLDS, "email_v2"),
          Route.readOnly(
              "data/emails/lookup" + TEXT,
              "view_data",
              EMAIL + " AND data1 = $1 COLLATE NOCASE",
              "email_v2"),
          Route.readOnly(
              "data/contactables(?:/filter)?" + TEXT,
              "view_data",
              "(" + PHONE + " OR " + EMAIL + ")" + NAMED_OR_HOLDS,
              "data"),
          Route.readOnly(
              "phone_lookup(?:_enterprise)?" + TEXT,
              "phone_lookup",
              lastDigits("number") + " = " + lastDigits("$1"),
              "phone_lookup"),
          Route.rows("groups(?:_summary)?", "groups", "groups", "1", "group"),
          Route.rows("settings", "settings", "settings", "1", "setting"),
          Route.rows("directories", "directories", null, "1", "contact_directories"),
          Route.rows(
              "aggregation_exceptions",
              "agg_exceptions",
              "agg_exceptions",
              "1",
              "aggregation_exception"),
          Route.rows("deleted_contacts", "deleted_contacts", null, "1", "deleted_contact"),
          // The authority "contacts", of Android 1.
          Route.rows("people", "people", null, "1", "person"),
          Route.rows("people/(\\d+)/phones", "phones", null, "person = $1", "phone"),
          Route.rows(
              "people/(\\d+)/contact_methods",
              "contact_methods",
              null,
              "person = $1",
              "contact-methods"),
          Route.rows("phones", "phones", null, "1", "phone"),
          Route.rows(
              "contact_methods(?:/email)?", "contact_methods", null, "1", "contact-methods"));

  public ContactsProvider(CoreServices core, UriGrants grants) {
    super(core, grants, "contacts");
  }

  @Override
  protected List<List<Route>> routes() {
    return ROUTES;
  }

  @Override
  protected void create(Schema schema) {
    ContactTables.create(schema);
  }

  @Override
  protected String admit(Uri uri, Route route, boolean write) {
    return require(uri, write, permission.READ_CONTACTS, permission.WRITE_CONTACTS);
  }

  @Override
  protected void inserting(Uri uri, Route route, ContentValues row) {
    if (!route.table().equals("data")) {
      return;
    }
    if (uri.getPathSegments().getFirst().equals("raw_contacts")) {
      row.put("raw_contact_id", uri.getPathSegments().get(1));
    }
    if (TextUtils.isEmpty(row.getAsString("mimetype"))) {
      throw Refusal.of(new IllegalArgumentException("mimetype is required"));
    }
    if (row.getAsString("mimetype").equals(ContactTables.ITEM + "name")
        && row.get("data1") == null) {
      row.put(
          "data1",
          Stream.of("data4", "data2", "data5", "data3", "data6")
              .map(row::getAsString)
              .filter(Objects::nonNull)
              .collect(Collectors.joining(" ")));
    }
  }

  /** Nobody has a photo on file. */
  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    if (uri.getPath().contains("vcard")) {
      Limits.record(LimitKind.VCARD);
    }
    throw Refusal.of(new FileNotFoundException("No file at " + uri));
  }

  /** There are no accounts, on a SIM card or as the default. */
  @Override
  public Bundle call(String method, String argument, Bundle extras) {
    Bundle answer = new Bundle();
    answer.putParcelableArrayList(ContactsContract.SimContacts.KEY_SIM_ACCOUNTS, new ArrayList<>());
    // Android 16 asks for the account of new contacts, and none is set.
    answer.putInt("key_default_account_state", 1);
    return answer;
  }

  private static String kind(String name) {
    return "mimetype = '" + ContactTables.ITEM + name + "'";
  }

  /** Numbers match by their last seven digits, however they are written. */
  private static String lastDigits(String number) {
    return "substr(replace(replace(replace(replace(%s, '-', ''), ' ', ''), '(', ''), ')', ''), -7)"
        .formatted(number);
  }
}
