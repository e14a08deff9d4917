package capuchin.translate;

import static org.hamcrest.CoreMatchers.equalTo;
import static org.junit.Assert.assertNotEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.ErrorCollector;

/** Runs each method in fixtures/ that follows a line "# expect: OUTCOME". */
public final class FixtureTest {
  private static final Pattern CLASS_OR_CASE =
      Pattern.compile("(?m)^\\.class .*L(\\S+);$|^# expect: (.*)\\n\\.method .* (\\S+)\\(");

  @Rule public final Toolchain tools = new Toolchain();
  @Rule public final ErrorCollector errors = new ErrorCollector();

  @Test
  public void fixturesGiveWhatTheyExpect() throws Exception {
    StringBuilder smali = new StringBuilder();
    try (Stream<Path> files = Files.list(Toolchain.SOURCES.resolve("fixtures"))) {
      for (Path file : files.sorted().toList()) {
        smali.append(Files.readString(file));
      }
    }
    tools.redirect(Files.readString(Toolchain.SOURCES.resolve("redirects.txt")));
    ClassLoader loader = tools.load(smali.toString());

    int cases = 0;
    String className = "";
    for (Matcher found = CLASS_OR_CASE.matcher(smali); found.find(); ) {
      if (found.group(1) != null) {
        className = found.group(1).replace('/', '.');
        continue;
      }
      cases++;
      Object outcome = Calls.outcome(loader.loadClass(className), found.group(3));
      errors.checkThat(className + "." + found.group(3), outcome + "", equalTo(found.group(2)));
    }
    assertNotEquals(0, cases);
    errors.checkThat(cases, equalTo(smali.toString().split("# expect:").length - 1));
  }
}
