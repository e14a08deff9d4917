package capuchin.runtime.libcore;

import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.util.Currency;
import java.util.Locale;
import libcore.icu.DecimalFormatData;

/** The factories of {@code NumberFormat}, with Android's patterns. */
public final class NumberFormats {
  private NumberFormats() {}

  public static NumberFormat plain() {
    return plain(defaultLocale());
  }

  public static NumberFormat plain(Locale locale) {
    return of(DecimalFormatData.getInstance(locale).getNumberPattern(), locale);
  }

  public static NumberFormat integer() {
    return integer(defaultLocale());
  }

  public static NumberFormat integer(Locale locale) {
    NumberFormat format = plain(locale);
    format.setMaximumFractionDigits(0);
    format.setParseIntegerOnly(true);
    return format;
  }

  public static NumberFormat percent() {
    return percent(defaultLocale());
  }

  public static NumberFormat percent(Locale locale) {
    return of(DecimalFormatData.getInstance(locale).getPercentPattern(), locale);
  }

  public static NumberFormat currency() {
    return currency(defaultLocale());
  }

  public static NumberFormat currency(Locale locale) {
    DecimalFormat format = of(DecimalFormatData.getInstance(locale).getCurrencyPattern(), locale);
    Currency currency = format.getCurrency();
    int digits = currency == null ? -1 : currency.getDefaultFractionDigits();
    if (digits >= 0) {
      format.setMinimumFractionDigits(digits);
      format.setMaximumFractionDigits(digits);
    }
    return format;
  }

  static Locale defaultLocale() {
    return Locale.getDefault(Locale.Category.FORMAT);
  }

  private static DecimalFormat of(String pattern, Locale locale) {
    return new IcuDecimalFormat(pattern, new IcuNumberSymbols(locale));
  }
}
