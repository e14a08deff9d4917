package capuchin.system.providers.calendar;

import android.content.ContentValues;
import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import android.text.TextUtils;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.TimeZone;
import java.util.regex.Pattern;

/** Works out when the events take place. */
final class Instances {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private Instances() {}

  static long startOfJulianDay(long day) {
    return Duration.ofDays(day - JULIAN_DAY_OF_EPOCH).toMillis();
  }

  /** Leaves in the table the occurrences that touch the span. */
  static void expand(SQLiteDatabase db, long from, long to) {
    db.delete("occurrences", null, null);
    try (Cursor events =
        db.rawQuery(
            "SELECT _id, dtstart, dtend, duration, rrule, eventTimezone FROM Events WHERE NOT"
                + " deleted",
            null)) {
      while (events.moveToNext()) {
        long first = events.getLong(1);
        long length =
            events.isNull(3)
                ? Math.max(events.getLong(2) - first, 0)
                : millisOf(events.getString(3));
        ZoneId zone = TimeZone.getTimeZone(Objects.toString(events.getString(5), "UTC")).toZoneId();
        List<Long> starts =
            TextUtils.isEmpty(events.getString(4))
                ? List.of(first)
                : new Recurrence(events.getString(4), Instant.ofEpochMilli(first).atZone(zone))
                    .startsUntil(to);
        for (long start : starts) {
          if (start <= to && start + length >= from) {
            add(db, events.getLong(0), start, start + length);
          }
        }
      }
    }
  }

  private static void add(SQLiteDatabase db, long event, long begin, long end) {
    long day = Duration.ofDays(1).toMillis();
    long minute = Duration.ofMinutes(1).toMillis();
    // What ends at midnight belongs to the day before.
    long lastDay = Math.floorDiv(Math.max(begin, end - 1), day);
    ContentValues row = new ContentValues();
    row.put("event_id", event);
    row.put("begin", begin);
    row.put("`end`", end);
    row.put("startDay", Math.floorDiv(begin, day) + JULIAN_DAY_OF_EPOCH);
    row.put("endDay", lastDay + JULIAN_DAY_OF_EPOCH);
    row.put("startMinute", Math.floorMod(begin, day) / minute);
    row.put("endMinute", (end - lastDay * day) / minute);
    db.insertOrThrow("occurrences", null, row);
  }

  /** Android also takes "P3600S", which lacks the standard's "T". */
  private static long millisOf(String duration) {
    return Pattern.compile("(\\d+)([WDHMS])")
        .matcher(duration)
        .results()
        .mapToLong(
            part ->
                Long.parseLong(part.group(1))
                    * switch (part.group(2)) {
                      case "W" -> 604_800_000L;
                      case "D" -> 86_400_000L;
                      case "H" -> 3_600_000L;
                      case "M" -> 60_000L;
                      default -> 1000L;
                    })
        .sum();
  }
}
