package capuchin.system.providers.calendar;

import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A recurrence rule of RFC 5545 that repeats at most daily. Other rules are recorded as limits. */
final class Recurrence {
  private static final Set<String> KNOWN =
      Set.of("FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", "BYDAY", "BYMONTH", "BYMONTHDAY");
  private static final int MAX_YEARS = 200;

  private final Map<String, String> parts = new HashMap<>();
  private final ZonedDateTime first;

  Recurrence(String rule, ZonedDateTime first) {
    this.first = first;
    for (String part : rule.toUpperCase(Locale.ROOT).split(";")) {
      String[] pair = part.split("=", 2);
      parts.put(pair[0], pair[pair.length - 1]);
    }
    if (!KNOWN.containsAll(parts.keySet()) || !frequency().matches("(DAI|WEEK|MONTH|YEAR)LY")) {
      Limits.record(LimitKind.CALENDAR_RECURRENCE, rule);
    }
  }

  /** The starts, in milliseconds, of the occurrences up to {@code end}. */
  List<Long> startsUntil(long end) {
    long last = Math.min(Math.min(end, until()), millis(first.plusYears(MAX_YEARS)));
    return Stream.iterate(0, days -> days + 1)
        .map(first::plusDays)
        .takeWhile(start -> millis(start) <= last)
        .filter(start -> start.equals(first) || fallsOn(start.toLocalDate()))
        .limit(number("COUNT", Integer.MAX_VALUE))
        .map(Recurrence::millis)
        .toList();
  }

  private boolean fallsOn(LocalDate day) {
    LocalDate start = first.toLocalDate();
    long periods =
        switch (frequency()) {
          case "WEEKLY" -> ChronoUnit.WEEKS.between(start.with(DayOfWeek.MONDAY), day);
          case "MONTHLY" -> ChronoUnit.MONTHS.between(start.withDayOfMonth(1), day);
          case "YEARLY" -> day.getYear() - start.getYear();
          default -> ChronoUnit.DAYS.between(start, day);
        };
    boolean namesDays = parts.containsKey("BYDAY") || parts.containsKey("BYMONTHDAY");
    boolean likeFirst =
        switch (frequency()) {
          case "WEEKLY" -> day.getDayOfWeek() == start.getDayOfWeek();
          case "MONTHLY" -> day.getDayOfMonth() == start.getDayOfMonth();
          case "YEARLY" ->
              day.getDayOfMonth() == start.getDayOfMonth()
                  && (parts.containsKey("BYMONTH") || day.getMonth() == start.getMonth());
          default -> true;
        };
    String weekday = day.getDayOfWeek().name().substring(0, 2);
    int fromEnd = day.lengthOfMonth() - day.getDayOfMonth();
    return periods % Math.max(number("INTERVAL", 1), 1) == 0
        && (namesDays || likeFirst)
        && allows("BYMONTH", "" + day.getMonthValue())
        && allows("BYMONTHDAY", "" + day.getDayOfMonth(), "-" + (fromEnd + 1))
        && allows(
            "BYDAY",
            weekday,
            (day.getDayOfMonth() + 6) / 7 + weekday,
            "-" + (fromEnd / 7 + 1) + weekday);
  }

  private boolean allows(String part, String... names) {
    return !parts.containsKey(part)
        || !Collections.disjoint(List.of(parts.get(part).split(",")), List.of(names));
  }

  private String frequency() {
    return parts.getOrDefault("FREQ", "");
  }

  private int number(String part, int otherwise) {
    return parts.containsKey(part) ? Integer.parseInt(parts.get(part)) : otherwise;
  }

  private long until() {
    String until = parts.get("UNTIL");
    if (until == null) {
      return Long.MAX_VALUE;
    }
    LocalDateTime time =
        LocalDateTime.parse(
            (until + "T235959").substring(0, 15),
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss", Locale.ROOT));
    return millis(time.atZone(until.endsWith("Z") ? ZoneOffset.UTC : first.getZone()));
  }

  private static long millis(ZonedDateTime time) {
    return time.toInstant().toEpochMilli();
  }
}
