package capuchin.translate;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertTrue;

import java.io.ObjectStreamClass;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Class files, dexed by dx and translated back, must behave as they did. */
public final class RoundTripTest {
  @ClassRule public static final Toolchain TOOLS = new Toolchain();

  private static final Path LIBRARY = Path.of(System.getProperty("library") + ".jar");
  private static final Path LIBRARY_TESTS = Path.of(System.getProperty("library") + "-tests.jar");
  private static final Path PROGRAMS = Toolchain.BUILT.resolve("programs.jar");

  /** Suites that wait, race, draw at random, or take long. */
  private static final String UNSUITABLE =
      ".*([.]concurrent[.]|[.]time[.]|Random|Thread|Concurrency|Mutate|ExtendedMessageFormat).*";

  /** Suites that expect fields in the order of the source. Dex sorts them by name. */
  private static final String NEEDS_FIELD_ORDER =
      ".*(ToStringStyle|ToStringBuilder|HashCodeBuilder|FieldUtils).*";

  private static ClassLoader original;
  private static ClassLoader translated;

  @BeforeClass
  public static void translate() throws Exception {
    original = Toolchain.loader(PROGRAMS, LIBRARY, LIBRARY_TESTS);
    Path jar =
        TOOLS.translate(
            Toolchain.BUILT.resolve("programs.dex"), Toolchain.BUILT.resolve("library.dex"));
    translated = Toolchain.loader(jar);
  }

  private static List<String> classesIn(Path path) throws Exception {
    try (ZipFile jar = new ZipFile(path.toFile())) {
      return jar.stream()
          .map(entry -> entry.getName())
          .filter(name -> name.endsWith(".class"))
          .map(name -> name.substring(0, name.length() - ".class".length()).replace('/', '.'))
          .toList();
    }
  }

  private static Object outputOf(ClassLoader loader, String program) throws Exception {
    return ((Supplier<?>) loader.loadClass(program).getConstructor().newInstance()).get();
  }

  @Test
  public void programsGiveTheSameOutput() throws Exception {
    for (String program : List.of("programs.Flow", "programs.Objects")) {
      assertNotSame(original.loadClass(program), translated.loadClass(program));
      assertEquals(outputOf(original, program), outputOf(translated, program));
    }
  }

  @Test
  public void reflectionSeesTheSame() throws Exception {
    for (Path jar : List.of(PROGRAMS, LIBRARY)) {
      for (String name : classesIn(jar)) {
        assertEquals(describe(original.loadClass(name)), describe(translated.loadClass(name)));
      }
    }
  }

  private static String describe(Class<?> type) {
    List<String> lines = new ArrayList<>();
    lines.add(type.toGenericString() + " " + type.getModifiers() + " " + type.getSimpleName());
    lines.add(type.getGenericSuperclass() + " " + List.of(type.getGenericInterfaces()));
    lines.add("in " + type.getDeclaringClass() + ", " + type.getEnclosingClass());
    lines.add("in " + type.getEnclosingMethod() + ", " + type.getEnclosingConstructor());
    lines.add(type.isAnonymousClass() + " " + type.isLocalClass() + " " + type.isEnum());
    Stream.of(type.getDeclaredAnnotations()).forEach(each -> lines.add(each.toString()));
    Stream.of(type.getDeclaredClasses()).forEach(each -> lines.add("has " + each));
    ObjectStreamClass serial = ObjectStreamClass.lookup(type);
    lines.add("serial " + (serial == null ? 0 : serial.getSerialVersionUID()));
    for (Field field : type.getDeclaredFields()) {
      lines.add(field.toGenericString() + field.getModifiers() + List.of(field.getAnnotations()));
    }
    Stream.of(type.getDeclaredConstructors()).forEach(each -> lines.add(describe(each)));
    Stream.of(type.getDeclaredMethods()).forEach(each -> lines.add(describe(each)));
    return String.join("\n", lines.stream().sorted().toList());
  }

  private static String describe(Executable method) {
    Object standard = method instanceof Method plain ? plain.getDefaultValue() : null;
    return method.toGenericString().replace("synchronized ", "")
        + (method.getModifiers() & ~Modifier.SYNCHRONIZED)
        + List.of(method.getAnnotations())
        + Arrays.deepToString(method.getParameterAnnotations())
        + Arrays.deepToString(new Object[] {standard});
  }

  @Test
  public void aLibrarysOwnTestsEndTheSameWay() throws Exception {
    List<String> suites =
        classesIn(LIBRARY_TESTS).stream()
            .filter(name -> name.endsWith("Test") && !name.matches(UNSUITABLE))
            .filter(name -> !name.matches(NEEDS_FIELD_ORDER))
            .toList();
    Map<String, String> expected = results(original, suites);
    Map<String, String> actual = results(translated, suites);
    long passed = expected.values().stream().filter("passed"::equals).count();
    System.out.println(
        passed + " of the library's " + expected.size() + " tests pass untranslated");
    assertTrue(passed > 2000);
    assertEquals(expected.keySet(), actual.keySet());
    expected.entrySet().removeAll(actual.entrySet());
    actual.keySet().retainAll(expected.keySet());
    assertEquals(expected, actual);
  }

  /** Some fail on a new JDK, and must then fail with the same exception at the same line. */
  private static Map<String, String> results(ClassLoader loader, List<String> suites)
      throws Exception {
    Map<String, String> results = new TreeMap<>();
    JUnitCore core = new JUnitCore();
    core.addListener(
        new RunListener() {
          @Override
          public void testStarted(Description test) {
            results.put(test.getDisplayName(), "passed");
          }

          @Override
          public void testFailure(Failure failure) {
            Throwable thrown = failure.getException();
            results.put(
                failure.getDescription().getDisplayName(),
                thrown.getClass().getName()
                    + Stream.of(thrown.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("org.apache."))
                        .toList());
          }
        });
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      for (String suite : suites) {
        core.run(loader.loadClass(suite));
      }
    } finally {
      thread.setContextClassLoader(before);
    }
    return results;
  }
}
