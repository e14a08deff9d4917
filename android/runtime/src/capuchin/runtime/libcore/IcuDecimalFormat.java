package capuchin.runtime.libcore;

import capuchin.jvm.libcore.BigNumbers;
import capuchin.system.binder.Refusal;
import com.android.icu.text.CompatibleDecimalFormatFactory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.FieldPosition;
import java.text.Format;
import java.text.ParsePosition;
import java.util.Currency;
import java.util.Map;
import java.util.function.Function;
import libcore.icu.DecimalFormatData;

/**
 * Android's {@code DecimalFormat}, which leaves patterns, printing and parsing to ICU. The app's
 * classes make and extend this one. Each setting goes to ICU and to the superclass, which answers
 * the getters. The superclass's constructor and deserialization call setters too, before there is
 * an ICU format.
 */
public class IcuDecimalFormat extends DecimalFormat implements BigNumbers.Printer {
  private static final long serialVersionUID = 1L;

  /** What ICU reports for a pattern that sets no bound, and what Android makes of it. */
  private static final int DIGITS_OF_DOUBLE = 309;

  private static final int UNBOUNDED = 2_000_000_000;

  private android.icu.text.DecimalFormat icu;

  public IcuDecimalFormat() {
    this(DecimalFormatData.getInstance(NumberFormats.defaultLocale()).getNumberPattern());
  }

  public IcuDecimalFormat(String pattern) {
    this(pattern, new IcuNumberSymbols());
  }

  @SuppressWarnings("this-escape") // It calls only the superclass's own methods.
  public IcuDecimalFormat(String pattern, DecimalFormatSymbols symbols) {
    super("", required(symbols));
    icu = CompatibleDecimalFormatFactory.create(pattern, forIcu(symbols));
    adoptPattern();
  }

  @Override
  public StringBuffer format(double number, StringBuffer out, FieldPosition position) {
    return print(position, field -> icu.format(number, out, field));
  }

  @Override
  public StringBuffer format(long number, StringBuffer out, FieldPosition position) {
    return print(position, field -> icu.format(number, out, field));
  }

  @Override
  public StringBuffer formatBig(Number number, StringBuffer out, FieldPosition position) {
    return print(position, field -> icu.format(number, out, field));
  }

  @Override
  public Number parse(String text, ParsePosition position) {
    if (required(position).getIndex() < 0 || position.getIndex() >= required(text).length()) {
      return null;
    }
    Number number = icu.parse(text, position);
    if (number == null || (number instanceof Double real && !Double.isFinite(real))) {
      return number;
    }
    if (isParseBigDecimal()) {
      return new BigDecimal(number.toString());
    }
    if (number instanceof android.icu.math.BigDecimal || number instanceof BigInteger) {
      return number.doubleValue();
    }
    return isParseIntegerOnly() && number.equals(-0.0) ? (Number) 0L : number;
  }

  @Override
  public String toPattern() {
    return icu.toPattern();
  }

  @Override
  public String toLocalizedPattern() {
    return icu.toLocalizedPattern();
  }

  @Override
  public void applyPattern(String pattern) {
    icu.applyPattern(pattern);
    adoptPattern();
  }

  @Override
  public void applyLocalizedPattern(String pattern) {
    icu.applyLocalizedPattern(pattern);
    adoptPattern();
  }

  @Override
  public void setDecimalFormatSymbols(DecimalFormatSymbols symbols) {
    if (symbols != null) {
      super.setDecimalFormatSymbols(symbols);
      icu.setDecimalFormatSymbols(forIcu(symbols));
      adoptAffixes();
    }
  }

  @Override
  public void setCurrency(Currency currency) {
    DecimalFormatSymbols symbols = super.getDecimalFormatSymbols();
    String own = symbols.getCurrencySymbol();
    if (required(currency) == symbols.getCurrency() && own.equals(currency.getSymbol())) {
      return;
    }
    symbols.setCurrency(currency);
    super.setDecimalFormatSymbols(symbols);
    icu.setDecimalFormatSymbols(forIcu(symbols));
    // The currency would bring its own number of digits.
    passOnFractionDigits();
    adoptAffixes();
  }

  @Override
  public void setRoundingMode(RoundingMode mode) {
    super.setRoundingMode(required(mode));
    if (icu != null) {
      icu.setRoundingMode(mode.ordinal());
    }
  }

  @Override
  public void setPositivePrefix(String affix) {
    icu.setPositivePrefix(affix);
    super.setPositivePrefix(affix);
  }

  @Override
  public void setPositiveSuffix(String affix) {
    icu.setPositiveSuffix(affix);
    super.setPositiveSuffix(affix);
  }

  @Override
  public void setNegativePrefix(String affix) {
    icu.setNegativePrefix(affix);
    super.setNegativePrefix(affix);
  }

  @Override
  public void setNegativeSuffix(String affix) {
    icu.setNegativeSuffix(affix);
    super.setNegativeSuffix(affix);
  }

  @Override
  public void setMultiplier(int multiplier) {
    icu.setMultiplier(multiplier);
    super.setMultiplier(multiplier);
  }

  @Override
  public void setGroupingSize(int size) {
    try {
      super.setGroupingSize(size);
    } catch (IllegalArgumentException outOfRange) {
      throw Refusal.of(outOfRange);
    }
    icu.setGroupingSize(size);
  }

  @Override
  public void setGroupingUsed(boolean on) {
    super.setGroupingUsed(on);
    if (icu != null) {
      icu.setGroupingUsed(on);
    }
  }

  @Override
  public void setDecimalSeparatorAlwaysShown(boolean on) {
    super.setDecimalSeparatorAlwaysShown(on);
    if (icu != null) {
      icu.setDecimalSeparatorAlwaysShown(on);
    }
  }

  @Override
  public void setParseBigDecimal(boolean on) {
    super.setParseBigDecimal(on);
    if (icu != null) {
      icu.setParseBigDecimal(on);
    }
  }

  @Override
  public void setParseIntegerOnly(boolean on) {
    super.setParseIntegerOnly(on);
    if (icu != null) {
      icu.setParseIntegerOnly(on);
    }
  }

  @Override
  public void setMinimumIntegerDigits(int digits) {
    super.setMinimumIntegerDigits(digits);
    if (icu != null) {
      icu.setMinimumIntegerDigits(super.getMinimumIntegerDigits());
    }
  }

  @Override
  public void setMinimumFractionDigits(int digits) {
    super.setMinimumFractionDigits(digits);
    if (icu != null) {
      icu.setMinimumFractionDigits(super.getMinimumFractionDigits());
    }
  }

  @Override
  public void setMaximumIntegerDigits(int digits) {
    super.setMaximumIntegerDigits(digits);
    if (icu != null) {
      icu.setMaximumIntegerDigits(super.getMaximumIntegerDigits());
    }
  }

  @Override
  public void setMaximumFractionDigits(int digits) {
    super.setMaximumFractionDigits(digits);
    if (icu != null) {
      icu.setMaximumFractionDigits(super.getMaximumFractionDigits());
    }
  }

  @Override
  public Object clone() {
    IcuDecimalFormat copy = (IcuDecimalFormat) super.clone();
    copy.icu = (android.icu.text.DecimalFormat) icu.clone();
    return copy;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof IcuDecimalFormat format && icu.equals(format.icu);
  }

  @Override
  public int hashCode() {
    return icu.getPositivePrefix().hashCode();
  }

  private void adoptPattern() {
    if (icu.getMaximumIntegerDigits() == DIGITS_OF_DOUBLE) {
      icu.setMaximumIntegerDigits(UNBOUNDED);
    }
    super.setMaximumIntegerDigits(icu.getMaximumIntegerDigits());
    super.setMinimumIntegerDigits(icu.getMinimumIntegerDigits());
    super.setMaximumFractionDigits(icu.getMaximumFractionDigits());
    super.setMinimumFractionDigits(icu.getMinimumFractionDigits());
    super.setMultiplier(icu.getMultiplier());
    super.setGroupingUsed(icu.isGroupingUsed());
    super.setGroupingSize(Math.clamp(icu.getGroupingSize(), 0, Byte.MAX_VALUE));
    super.setDecimalSeparatorAlwaysShown(icu.isDecimalSeparatorAlwaysShown());
    adoptAffixes();
  }

  private void adoptAffixes() {
    super.setPositivePrefix(icu.getPositivePrefix());
    super.setPositiveSuffix(icu.getPositiveSuffix());
    super.setNegativePrefix(icu.getNegativePrefix());
    super.setNegativeSuffix(icu.getNegativeSuffix());
  }

  private void passOnFractionDigits() {
    icu.setMinimumFractionDigits(super.getMinimumFractionDigits());
    icu.setMaximumFractionDigits(super.getMaximumFractionDigits());
  }

  /** ICU names the fields of a number by constants of its own. */
  private static StringBuffer print(
      FieldPosition position, Function<FieldPosition, StringBuffer> printer) {
    if (required(position).getFieldAttribute() == null) {
      return printer.apply(position);
    }
    FieldPosition field = new FieldPosition(IcuFields.OF.get(position.getFieldAttribute()));
    StringBuffer out = printer.apply(field);
    position.setBeginIndex(field.getBeginIndex());
    position.setEndIndex(field.getEndIndex());
    return out;
  }

  private static final class IcuFields {
    static final Map<Format.Field, Format.Field> OF =
        Map.ofEntries(
            Map.entry(Field.CURRENCY, android.icu.text.NumberFormat.Field.CURRENCY),
            Map.entry(
                Field.DECIMAL_SEPARATOR, android.icu.text.NumberFormat.Field.DECIMAL_SEPARATOR),
            Map.entry(Field.EXPONENT, android.icu.text.NumberFormat.Field.EXPONENT),
            Map.entry(Field.EXPONENT_SIGN, android.icu.text.NumberFormat.Field.EXPONENT_SIGN),
            Map.entry(Field.EXPONENT_SYMBOL, android.icu.text.NumberFormat.Field.EXPONENT_SYMBOL),
            Map.entry(Field.FRACTION, android.icu.text.NumberFormat.Field.FRACTION),
            Map.entry(
                Field.GROUPING_SEPARATOR, android.icu.text.NumberFormat.Field.GROUPING_SEPARATOR),
            Map.entry(Field.INTEGER, android.icu.text.NumberFormat.Field.INTEGER),
            Map.entry(Field.PERCENT, android.icu.text.NumberFormat.Field.PERCENT),
            Map.entry(Field.PERMILLE, android.icu.text.NumberFormat.Field.PERMILLE),
            Map.entry(Field.SIGN, android.icu.text.NumberFormat.Field.SIGN));
  }

  private static android.icu.text.DecimalFormatSymbols forIcu(DecimalFormatSymbols symbols) {
    var icu = new android.icu.text.DecimalFormatSymbols(symbols.getLocale());
    icu.setPlusSign('+');
    icu.setZeroDigit(symbols.getZeroDigit());
    icu.setDigit(symbols.getDigit());
    icu.setDecimalSeparator(symbols.getDecimalSeparator());
    icu.setGroupingSeparator(symbols.getGroupingSeparator());
    icu.setMonetaryDecimalSeparator(symbols.getMonetaryDecimalSeparator());
    icu.setMonetaryGroupingSeparator(symbols.getMonetaryGroupingSeparator());
    icu.setPatternSeparator(symbols.getPatternSeparator());
    icu.setPercent(symbols.getPercent());
    icu.setPerMill(symbols.getPerMill());
    icu.setMinusSign(symbols.getMinusSign());
    icu.setInfinity(symbols.getInfinity());
    icu.setNaN(symbols.getNaN());
    icu.setExponentSeparator(symbols.getExponentSeparator());
    for (boolean before : new boolean[] {false, true}) {
      icu.setPatternForCurrencySpacing(
          android.icu.text.DecimalFormatSymbols.CURRENCY_SPC_INSERT, before, "");
    }
    if (symbols.getCurrency() != null) {
      icu.setCurrency(
          android.icu.util.Currency.getInstance(symbols.getCurrency().getCurrencyCode()));
    }
    icu.setCurrencySymbol(symbols.getCurrencySymbol());
    icu.setInternationalCurrencySymbol(symbols.getInternationalCurrencySymbol());
    return icu;
  }

  private static <T> T required(T argument) {
    if (argument == null) {
      throw Refusal.of(new NullPointerException());
    }
    return argument;
  }
}
