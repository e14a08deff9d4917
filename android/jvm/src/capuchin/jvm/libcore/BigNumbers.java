package capuchin.jvm.libcore;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.DecimalFormat;
import java.text.FieldPosition;
import java.text.Format;
import java.text.NumberFormat;

/**
 * Lets a subclass of {@code DecimalFormat} print big numbers, which a final method keeps from it.
 */
public final class BigNumbers {
  /** A format that prints them itself. */
  public interface Printer {
    StringBuffer formatBig(Number number, StringBuffer out, FieldPosition position);
  }

  private BigNumbers() {}

  public static String format(Format format, Object value) {
    return format instanceof Printer
        ? format(format, value, new StringBuffer(), new FieldPosition(0)).toString()
        : format.format(value);
  }

  public static StringBuffer format(
      Format format, Object value, StringBuffer out, FieldPosition position) {
    return format instanceof Printer printer
            && (value instanceof BigDecimal || value instanceof BigInteger)
        ? printer.formatBig((Number) value, out, position)
        : format.format(value, out, position);
  }

  public static StringBuffer format(
      NumberFormat format, Object value, StringBuffer out, FieldPosition position) {
    return format((Format) format, value, out, position);
  }

  public static StringBuffer format(
      DecimalFormat format, Object value, StringBuffer out, FieldPosition position) {
    return format((Format) format, value, out, position);
  }
}
