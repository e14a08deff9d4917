package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;

import java.text.SimpleDateFormat;
import java.time.Instant;
import java.util.Date;
import java.util.Locale;
import org.junit.Rule;
import org.junit.Test;

public final class DateFormatsTest {
  @Rule public final App app = new App();

  private static final Date MOMENT = Date.from(Instant.parse("2025-06-11T15:04:05.067Z"));

  private String format(String pattern) {
    return app.call(() -> new SimpleDateFormat(pattern, Locale.US).format(MOMENT));
  }

  private Date parse(String pattern, String text) {
    return app.call(() -> new SimpleDateFormat(pattern, Locale.US).parse(text));
  }

  @Test
  public void androidsPatternLettersWork() {
    assertEquals("Wed Wednesday c 3", format("ccc cccc 'c' hB"));
    assertEquals("W J J", format("EEEEE MMMMM LLLLL"));
    assertEquals("+0000 GMT+00:00 +00:00", format("Z ZZZZ ZZZZZ"));
  }

  @Test
  public void lettersSAreAFraction() {
    assertEquals("0 06 067 067000", format("S SS SSS SSSSSS"));
    assertEquals(MOMENT, parse("yyyy-MM-dd HH:mm:ss.SSS", "2025-06-11 15:04:05.067891"));
    assertEquals(new Date(500), parse("s.S", "0.5"));
  }

  @Test
  public void anOffsetMayHaveAColon() {
    assertEquals(new Date(0), parse("HH:mmZ", "01:30+01:30"));
    assertEquals(new Date(0), parse("HH:mmZ", "01:30+0130"));
    assertEquals(new Date(0), parse("HH:mm z", "01:30 GMT+0130"));
  }
}
