package capuchin.system.providers.calendar;

import android.Manifest.permission;
import android.content.ContentValues;
import android.net.Uri;
import android.provider.CalendarContract;
import capuchin.hidden.Reflect;
import capuchin.system.binder.Refusal;
import capuchin.system.components.CoreServices;
import capuchin.system.providers.UriGrants;
import capuchin.system.providers.sql.Route;
import capuchin.system.providers.sql.Schema;
import capuchin.system.providers.sql.SqlProvider;
import java.util.List;
import java.util.Map;

/** The calendars and their events. */
public final class CalendarProvider extends SqlProvider {
  private static final String SPAN = "/-?\\d+/-?\\d+";

  private static final List<List<Route>> ROUTES =
      List.of(
          Route.rows("(?:calendars|calendar_entities)", "Calendars", "Calendars", "1", "calendar"),
          Route.rows("(?:events|event_entities)", "view_events", "Events", "1", "event"),
          Route.rows("reminders", "view_reminders", "Reminders", "1", "reminder"),
          Route.rows("attendees", "view_attendees", "Attendees", "1", "attendee"),
          Route.rows(
              "calendar_alerts(?:/by_instance)?",
              "view_alerts",
              "CalendarAlerts",
              "1",
              "calendar-alert"),
          Route.rows(
              "extendedproperties", "ExtendedProperties", "ExtendedProperties", "1", "property"),
          Route.rows("colors", "Colors", "Colors", "1", "color"),
          Route.readOnly("instances/when(?:byday)?" + SPAN, "Instances", "1", "event-instance"),
          Route.readOnly(
              "instances/search(?:byday)?" + SPAN + "/([^/]+)",
              "Instances",
              "title LIKE '%' || $1 || '%' OR description LIKE '%' || $1 || '%'",
              "event-instance"));

  public CalendarProvider(CoreServices core, UriGrants grants) {
    super(core, grants, "calendar");
  }

  @Override
  protected List<List<Route>> routes() {
    return ROUTES;
  }

  @Override
  protected void create(Schema schema) {
    schema.table(
        "Calendars",
        "visible=1 sync_events=0 deleted=0 maxReminders=5 allowedReminders='0,1'"
            + " allowedAvailability='0,1' allowedAttendeeTypes='0,1,2'",
        CalendarContract.Calendars.class);
    schema.table(
        "Events",
        "deleted=0 allDay=0 hasAlarm=0 accessLevel=0 availability=0 selfAttendeeStatus=0"
            + " lastSynced=0 _sync_id dirty mutators",
        Reflect.type("android.provider.CalendarContract$EventsColumns"));
    schema.table(
        "Reminders",
        "method=0",
        Reflect.type("android.provider.CalendarContract$RemindersColumns"));
    schema.table(
        "Attendees", "", Reflect.type("android.provider.CalendarContract$AttendeesColumns"));
    schema.table(
        "CalendarAlerts",
        "",
        Reflect.type("android.provider.CalendarContract$CalendarAlertsColumns"));
    schema.table("ExtendedProperties", "event_id name value");
    schema.table("Colors", "", CalendarContract.Colors.class);
    schema.table("occurrences", "event_id begin end startDay endDay startMinute endMinute");
    schema.view(
        "view_events",
        List.of("Events", "Calendars"),
        "Events JOIN Calendars ON Calendars._id = calendar_id",
        """
        displayColor = COALESCE(eventColor, calendar_color)
        hasAlarm = CAST(Events._id IN (SELECT event_id FROM Reminders) AS INTEGER)
        """,
        CalendarContract.Events.class);
    Map.of(
            "view_reminders",
            "Reminders",
            "view_attendees",
            "Attendees",
            "view_alerts",
            "CalendarAlerts",
            "Instances",
            "occurrences")
        .forEach(
            (view, table) ->
                schema.view(
                    view,
                    List.of(table, "view_events"),
                    table + " JOIN view_events ON view_events._id = event_id",
                    ""));
    schema.run(
        """
        CREATE TRIGGER forget AFTER DELETE ON Calendars BEGIN
          DELETE FROM Events WHERE calendar_id = old._id; END

        INSERT INTO Calendars (name, calendar_displayName, account_name, account_type, ownerAccount,
          calendar_color, calendar_access_level, calendar_timezone, sync_events, isPrimary)
          VALUES ('Sample Calendar', 'Sample Calendar', 'owner@example.com', 'LOCAL',
          'owner@example.com', -13408564, 700, 'UTC', 1, 1)

        INSERT INTO Events (calendar_id, title, description, eventLocation, eventTimezone,
          eventStatus, dtstart, dtend, duration, rrule) VALUES
          (1, 'Sample Event 1', '', '', 'UTC', 1, 1749650400000, 1749654000000, NULL, NULL),
          (1, 'Sample Event 2', '', '', 'UTC', 1, 1749718800000, NULL, 'P3600S', 'FREQ=WEEKLY')

        INSERT INTO Reminders (event_id, minutes, method) VALUES (1, 10, 1)

        INSERT INTO Attendees (event_id, attendeeName, attendeeEmail, attendeeStatus)
          VALUES (1, 'Sample Contact 1', 'contact1@example.com', 1)
        """);
  }

  @Override
  protected String admit(Uri uri, Route route, boolean write) {
    String rows = require(uri, write, permission.READ_CALENDAR, permission.WRITE_CALENDAR);
    if (route.view().equals("Instances")) {
      List<String> path = uri.getPathSegments();
      long from = Long.parseLong(path.get(2));
      long to = Long.parseLong(path.get(3));
      boolean byDay = path.get(1).endsWith("byday");
      Instances.expand(
          db(),
          byDay ? Instances.startOfJulianDay(from) : from,
          byDay ? Instances.startOfJulianDay(to + 1) - 1 : to);
    }
    return rows;
  }

  @Override
  protected void inserting(Uri uri, Route route, ContentValues row) {
    if (!route.table().equals("Events")) {
      return;
    }
    for (String column : List.of("calendar_id", "eventTimezone", "dtstart")) {
      if (row.get(column) == null) {
        throw Refusal.of(new IllegalArgumentException("Event values must include " + column));
      }
    }
    if (row.get("dtend") == null && row.get("duration") == null) {
      throw Refusal.of(
          new IllegalArgumentException("DTEND and DURATION cannot both be null for an event."));
    }
  }
}
