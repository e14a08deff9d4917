package capuchin.jvm.test;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import capuchin.jvm.VirtualClock;
import capuchin.jvm.libcore.Classes;
import capuchin.jvm.libcore.SystemProperties;
import capuchin.jvm.limits.Limits;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What the app learns of the machine, and what it may do with it. */
public final class PlatformTest {
  @Rule public final App app = new App();
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** Loaded anew by {@link #appClass}, and so neither the framework's nor in this package. */
  static final class AppCode {
    public static void loadLibrary(String name) {
      callLoadLibrary(name);
    }

    @SuppressWarnings("restricted")
    private static void callLoadLibrary(String name) {
      System.loadLibrary(name);
    }

    @SuppressWarnings("restricted")
    public static void load(String path) {
      System.load(path);
    }
  }

  private static Class<?> appClass() throws ClassNotFoundException {
    URL[] tests = {PlatformTest.class.getProtectionDomain().getCodeSource().getLocation()};
    return new URLClassLoader(tests, null).loadClass(AppCode.class.getName());
  }

  private Throwable failureOfAppCode(String method, String argument) {
    return app.call(
        () -> {
          try {
            appClass().getMethod(method, String.class).invoke(null, argument);
            return null;
          } catch (InvocationTargetException e) {
            return e.getCause();
          }
        });
  }

  @Test
  public void theAppLoadsNoLibraryOfTheHost() {
    String existing = System.getProperty("java.home") + "/lib/libprefs.so";
    for (Throwable error :
        List.of(failureOfAppCode("loadLibrary", "prefs"), failureOfAppCode("load", existing))) {
      assertEquals(UnsatisfiedLinkError.class, error.getClass());
      assertEquals(Optional.of("native library libprefs.so"), Limits.causeOf(error));
    }
  }

  @Test
  public void androidsOwnLibrariesAreThereAlready() {
    assertNull(failureOfAppCode("loadLibrary", "log"));
    app.onMain(() -> AppCode.loadLibrary("media_jni"));
    assertEquals(Map.of(), Limits.drain());
  }

  @Test
  public void theAppRunsNoProgramOfTheHost() {
    app.onMain(
        () ->
            assertThrows(
                IOException.class, () -> Runtime.getRuntime().exec(new String[] {"true"})));
    app.onMain(
        () -> assertThrows(IOException.class, new ProcessBuilder(folder.getRoot() + "/su")::start));
    assertEquals(Map.of("program true", 1), Limits.drain());
  }

  @Test
  public void aPublicMethodOfAHiddenClassCanBeCalledButOthersCannot() {
    app.onMain(
        () -> {
          appClass().getMethod("loadLibrary", String.class).invoke(null, "z");
          Method hidden = appClass().getDeclaredMethod("callLoadLibrary", String.class);
          assertThrows(IllegalAccessException.class, () -> hidden.invoke(null, "z"));
        });
  }

  @Test
  public void reflectionSeesNoModulesAndListsInDexOrder() throws ReflectiveOperationException {
    assertTrue(ArrayList.class.getDeclaredField("elementData").trySetAccessible());
    assertEquals(
        List.of("callLoadLibrary", "load", "loadLibrary"),
        Arrays.stream(Classes.getDeclaredMethods(AppCode.class)).map(Method::getName).toList());
    assertEquals("load", Classes.getMethods(AppCode.class)[0].getName());
  }

  @Test
  public void theBootLoaderIsNotNullAndFindsTheFramework() throws ClassNotFoundException {
    Class<?> framework = Classes.forName("android.util.Pair", false, null);
    assertSame(framework, Classes.getClassLoader(String.class).loadClass("android.util.Pair"));
  }

  @Test
  public void propertiesAreAndroidsAndLastOneProcess() {
    String jvmHome = System.getProperty("user.home");
    app.onMain(
        () -> {
          SystemProperties.setProperty("java.vm.name", "other");
          SystemProperties.setProperty("user.home", "/data");
          SystemProperties.getProperties().setProperty("own", "yes");
        });
    assertEquals("Dalvik", SystemProperties.getProperties().getProperty("java.vm.name"));
    assertEquals("/data", SystemProperties.getProperty("user.home"));
    assertEquals("yes", SystemProperties.getProperty("own"));
    assertEquals(jvmHome, System.getProperty("user.home"));
    app.restart(1);
    assertEquals("", SystemProperties.getProperty("user.home"));
    assertEquals("none", SystemProperties.getProperty("own", "none"));
  }

  @Test
  public void temporaryFilesGoToTheAppsFolder() {
    app.onMain(
        () -> {
          SystemProperties.setProperty("java.io.tmpdir", folder.getRoot().getPath());
          assertEquals(folder.getRoot(), File.createTempFile("abc", null).getParentFile());
          assertEquals(folder.getRoot().toPath(), Files.createTempDirectory("abc").getParent());
        });
  }

  @Test
  public void filesAreListedInOrderAndDatedInVirtualTime() {
    app.onMain(
        () -> {
          for (String name : List.of("c", "a", "d", "b")) {
            folder.newFile(name);
          }
          assertArrayEquals(new String[] {"a", "b", "c", "d"}, folder.getRoot().list());
          File file = new File(folder.getRoot(), "a");
          long written = VirtualClock.wallMillis();
          assertEquals(written, file.lastModified());
          Thread.sleep(1000);
          assertEquals(written, file.lastModified());
          assertTrue(file.setLastModified(5000));
          assertEquals(5000, file.lastModified());
        });
  }
}
