package capuchin.jvm.libcore;

import capuchin.jvm.AppProcess;
import capuchin.jvm.hotspot.Fields;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.text.DateFormat;
import java.text.DateFormatSymbols;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.text.spi.DateFormatProvider;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Locale;

/** Android's dialect of {@code SimpleDateFormat}, which is close to ICU's. */
public final class DateFormats {
  /** The JDK passes a field as its index here. */
  private static final String FIELD_LETTERS = "GyMdkHmsSEDFwWahKzZYuXL";

  private static final int NARROW = 5;
  private static final int MONTHS = 12;

  /** The user's choice of clock, or null for the locale's. */
  public static volatile Boolean is24Hour;

  private DateFormats() {}

  public static void set24HourTimePref(Boolean preference) {
    is24Hour = preference;
  }

  public static DateFormat getDateInstance(DateFormatProvider jdk, int style, Locale locale) {
    return AppProcess.isAppThread()
        ? new SimpleDateFormat(pattern("getDateFormat", style, locale), locale)
        : jdk.getDateInstance(style, locale);
  }

  public static DateFormat getTimeInstance(DateFormatProvider jdk, int style, Locale locale) {
    return AppProcess.isAppThread()
        ? new SimpleDateFormat(pattern("getTimeFormat", style, locale), locale)
        : jdk.getTimeInstance(style, locale);
  }

  /** Android joins the two with a space, in every language. */
  public static DateFormat getDateTimeInstance(
      DateFormatProvider jdk, int dateStyle, int timeStyle, Locale locale) {
    if (!AppProcess.isAppThread()) {
      return jdk.getDateTimeInstance(dateStyle, timeStyle, locale);
    }
    String date = pattern("getDateFormat", dateStyle, locale);
    return new SimpleDateFormat(date + " " + pattern("getTimeFormat", timeStyle, locale), locale);
  }

  /** The JDK has an empty thirteenth month, for lunar calendars. */
  public static String[] getMonths(DateFormatSymbols symbols) {
    return twelve(symbols.getMonths());
  }

  public static String[] getShortMonths(DateFormatSymbols symbols) {
    return twelve(symbols.getShortMonths());
  }

  /** Android takes ALL_STYLES for SHORT. */
  public static String getDisplayName(Calendar calendar, int field, int style, Locale locale) {
    return calendar.getDisplayName(
        field, style == Calendar.ALL_STYLES ? Calendar.SHORT : style, locale);
  }

  /** Android's {@code Date.parse} reads "GMT+05:00". */
  public static String withoutColonInOffset(String text) {
    return text == null ? null : text.replaceFirst("(GMT[+-]\\d\\d):(\\d\\d)", "$1$2");
  }

  /** Replaces the letters that only Android knows: c is a weekday, b and B print nothing. */
  public static String compiledPattern(SimpleDateFormat format, String pattern) {
    StringBuilder known = new StringBuilder(pattern.length());
    boolean quoted = false;
    for (char letter : pattern.toCharArray()) {
      quoted ^= letter == '\'';
      if (!quoted && letter == 'c') {
        known.append('E');
      } else if (quoted || (letter != 'b' && letter != 'B')) {
        known.append(letter);
      }
    }
    return known.toString();
  }

  /** Returns false for a field that the JDK prints as Android does. */
  public static boolean formatField(
      SimpleDateFormat format,
      int field,
      int count,
      Object positions,
      Object out,
      boolean symbols) {
    String text = AppProcess.isAppThread() ? fieldText(format, field, count) : null;
    if (text != null) {
      Internals.invoke(Internals.APPEND, out, text);
    }
    return text != null;
  }

  /**
   * Reads S as a fraction of a second, and some months. Returns where the field ends, or null to
   * leave it to the JDK.
   */
  public static Integer parseField(
      SimpleDateFormat format,
      String text,
      int start,
      int field,
      int count,
      boolean fixedWidth,
      boolean[] ambiguousYear,
      ParsePosition position,
      boolean minusDelimits,
      Object calendar) {
    if (FIELD_LETTERS.charAt(field) == 'M' && count >= 3 && AppProcess.isAppThread()) {
      return parseUndottedMonth(format, text, start, calendar);
    }
    if (FIELD_LETTERS.charAt(field) != 'S' || !AppProcess.isAppThread()) {
      return null;
    }
    int limit = fixedWidth ? Math.min(start + count, text.length()) : text.length();
    int end = start;
    while (end < limit && Character.isDigit(text.charAt(end))) {
      end++;
    }
    if (end == start) {
      return null;
    }
    int millis = Integer.parseInt((text.substring(start, end) + "00").substring(0, 3));
    Internals.invoke(Internals.SET_FIELD, calendar, Calendar.MILLISECOND, millis);
    return end;
  }

  /** Android takes an offset with or without a colon, except for XXX, which needs one. */
  public static boolean offsetHasColon(
      SimpleDateFormat format,
      String text,
      int start,
      int sign,
      int count,
      boolean expected,
      Object calendar) {
    if (!AppProcess.isAppThread() || count == 3) {
      return expected;
    }
    return text.startsWith(":", start + 1) || text.startsWith(":", start + 2);
  }

  private static String[] twelve(String[] months) {
    return months.length == MONTHS + 1 && "".equals(months[MONTHS])
        ? Arrays.copyOf(months, MONTHS)
        : months;
  }

  /** Android reads a month's short name without its final dot too. */
  private static Integer parseUndottedMonth(
      SimpleDateFormat format, String text, int start, Object calendar) {
    String[] months = format.getDateFormatSymbols().getShortMonths();
    for (int month = 0; month < months.length; month++) {
      int length = months[month].length() - 1;
      int end = start + length;
      if (months[month].endsWith(".")
          && text.regionMatches(true, start, months[month], 0, length)
          && (end == text.length()
              || (text.charAt(end) != '.' && !Character.isLetter(text.charAt(end))))) {
        Internals.invoke(Internals.SET_FIELD, calendar, Calendar.MONTH, month);
        return end;
      }
    }
    return null;
  }

  private static String fieldText(SimpleDateFormat format, int field, int count) {
    Calendar calendar = format.getCalendar();
    return switch (FIELD_LETTERS.charAt(field)) {
      case 'M', 'L' -> count == NARROW ? narrowName(format, Calendar.MONTH) : null;
      case 'E' -> count == NARROW ? narrowName(format, Calendar.DAY_OF_WEEK) : null;
      case 'S' -> count == 3 ? null : fraction(format, count);
      case 'Z' ->
          count < 4
              ? null
              : HiddenMembers.createGmtOffsetString(
                  count == 4,
                  true,
                  calendar.get(Calendar.ZONE_OFFSET) + calendar.get(Calendar.DST_OFFSET));
      default -> null;
    };
  }

  private static String narrowName(SimpleDateFormat format, int field) {
    return format
        .getCalendar()
        .getDisplayName(field, Calendar.NARROW_FORMAT, Internals.locale(format));
  }

  private static String fraction(SimpleDateFormat format, int digits) {
    int millis = format.getCalendar().get(Calendar.MILLISECOND);
    String exact = String.format(Internals.locale(format), "%03d", millis);
    String zero = String.format(Internals.locale(format), "%d", 0);
    return (exact + zero.repeat(digits)).substring(0, digits);
  }

  /** Android's own, which ICU gives it. It honours {@link #is24Hour}. */
  private static String pattern(String getter, int style, Locale locale) {
    try {
      Class<?> patterns = Classes.ofFramework("libcore.icu.SimpleDateFormatData");
      Object ofLocale = patterns.getMethod("getInstance", Locale.class).invoke(null, locale);
      return (String) patterns.getMethod(getter, int.class).invoke(ofLocale, style);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the framework has no date pattern for " + locale, e);
    }
  }

  /** Private parts of {@code java.text}. */
  private static final class Internals {
    static final Method APPEND = method("Format$StringBuf", "append", String.class);
    static final Method SET_FIELD = method("CalendarBuilder", "set", int.class, int.class);
    private static final Field LOCALE = Fields.of("java.text.SimpleDateFormat", "locale");

    static Locale locale(SimpleDateFormat format) {
      try {
        return (Locale) LOCALE.get(format);
      } catch (IllegalAccessException e) {
        throw new LinkageError("cannot read " + LOCALE, e);
      }
    }

    static void invoke(Method method, Object receiver, Object... arguments) {
      try {
        method.invoke(receiver, arguments);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot call " + method, e);
      }
    }

    private static Method method(String owner, String name, Class<?>... parameters) {
      try {
        Method method = Class.forName("java.text." + owner).getDeclaredMethod(name, parameters);
        method.setAccessible(true);
        return method;
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("this JDK has no method " + owner + "." + name, e);
      }
    }
  }
}
