package capuchin.runtime.libcore;

import java.text.DecimalFormatSymbols;
import java.util.Locale;
import libcore.icu.DecimalFormatData;

/** Android's {@code DecimalFormatSymbols}. The JDK's data has other digits for some languages. */
@SuppressWarnings("this-escape") // Its constructor calls only the superclass's own methods.
public class IcuNumberSymbols extends DecimalFormatSymbols {
  private static final long serialVersionUID = 1L;

  public IcuNumberSymbols() {
    this(NumberFormats.defaultLocale());
  }

  public IcuNumberSymbols(Locale locale) {
    this(locale, DecimalFormatData.getInstance(locale));
  }

  private IcuNumberSymbols(Locale locale, DecimalFormatData android) {
    super(locale);
    super.setZeroDigit(android.getZeroDigit());
    super.setDecimalSeparator(android.getDecimalSeparator());
    super.setGroupingSeparator(android.getGroupingSeparator());
    super.setMonetaryDecimalSeparator(signIn(android.getMonetaryDecimalSeparator(), '.'));
    super.setMonetaryGroupingSeparator(signIn(android.getMonetaryGroupSeparator(), ','));
    super.setPatternSeparator(android.getPatternSeparator());
    super.setMinusSign(signIn(android.getMinusSign(), '-'));
    super.setPercent(signIn(android.getPercent(), '%'));
    super.setPerMill(signIn(android.getPerMill(), '\u2030'));
    super.setExponentSeparator(android.getExponentSeparator());
  }

  public static DecimalFormatSymbols of() {
    return new IcuNumberSymbols();
  }

  public static DecimalFormatSymbols of(Locale locale) {
    return new IcuNumberSymbols(locale);
  }

  /** Without the marks of direction around it. */
  private static char signIn(String text, char usual) {
    return (char)
        text.chars()
            .filter(c -> Character.getType(c) != Character.FORMAT)
            .findFirst()
            .orElse(usual);
  }
}
