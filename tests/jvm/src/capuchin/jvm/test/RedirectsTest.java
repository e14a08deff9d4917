package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.Test;

/** Workers run without the verifier, so nothing else checks the types in redirects.txt. */
public final class RedirectsTest {
  private static final String ONLY_IN_LIBCORE = "# Only in libcore";

  @Test
  public void everyTargetTakesWhatItsCallPasses() throws Exception {
    checkFile("redirects.txt");
    checkFile("app-redirects.txt");
  }

  /** The targets that need Android's classes are left to tests/apps/libcore. */
  private static void checkFile(String name) throws Exception {
    boolean inJdk = true;
    int checked = 0;
    for (String line : Files.readAllLines(Path.of(System.getProperty("redirects"), name))) {
      inJdk &= !line.startsWith(ONLY_IN_LIBCORE);
      if (!line.isEmpty() && !line.startsWith("#") && !line.contains(" capuchin/runtime/")) {
        check(line, inJdk);
        checked++;
      }
    }
    assertNotEquals(0, checked);
  }

  private static void check(String line, boolean inJdk) throws ClassNotFoundException {
    String[] parts = line.split("[. ]|(?=\\()");
    Class<?> owner = Class.forName(parts[0].replace('/', '.'));
    MethodType type = MethodType.fromMethodDescriptorString(parts[2], null);
    Class<?> target = Class.forName(parts[3].replace('/', '.'));
    boolean fitsStatic = find(target, parts[4], type).filter(RedirectsTest::isStatic).isPresent();
    boolean fitsReceiver =
        find(target, parts[4], type.insertParameterTypes(0, owner))
            .filter(RedirectsTest::isStatic)
            .isPresent();
    Optional<Method> original = find(owner, parts[1], type);
    assertEquals(line, inJdk, original.isPresent());
    assertTrue(
        line,
        original
            .map(method -> isStatic(method) ? fitsStatic : fitsReceiver)
            .orElse(fitsStatic || fitsReceiver));
  }

  private static Optional<Method> find(Class<?> owner, String name, MethodType type) {
    return Arrays.stream(owner.getMethods())
        .filter(method -> method.getName().equals(name))
        .filter(
            method ->
                MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                    .equals(type))
        .findAny();
  }

  private static boolean isStatic(Method method) {
    return Modifier.isStatic(method.getModifiers());
  }
}
