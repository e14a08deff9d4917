package junit.framework;

import capuchin.system.binder.Refusal;
import java.util.Objects;

/** The part of android.test.base that old apps use outside their tests. */
public class Assert {
  protected Assert() {}

  public static void fail() {
    fail((String) null);
  }

  public static void fail(String message) {
    throw Refusal.of(new AssertionFailedError(message));
  }

  public static void assertTrue(boolean condition) {
    assertTrue(null, condition);
  }

  public static void assertTrue(String message, boolean condition) {
    if (!condition) {
      fail(message);
    }
  }

  public static void assertFalse(boolean condition) {
    assertFalse(null, condition);
  }

  public static void assertFalse(String message, boolean condition) {
    assertTrue(message, !condition);
  }

  public static void assertNull(Object value) {
    assertNull(null, value);
  }

  public static void assertNull(String message, Object value) {
    assertTrue(message, value == null);
  }

  public static void assertNotNull(Object value) {
    assertNotNull(null, value);
  }

  public static void assertNotNull(String message, Object value) {
    assertTrue(message, value != null);
  }

  public static void assertSame(Object expected, Object actual) {
    assertSame(null, expected, actual);
  }

  public static void assertSame(String message, Object expected, Object actual) {
    assertTrue(message, expected == actual);
  }

  public static void assertNotSame(Object other, Object actual) {
    assertNotSame(null, other, actual);
  }

  public static void assertNotSame(String message, Object other, Object actual) {
    assertTrue(message, other != actual);
  }

  public static void assertEquals(Object expected, Object actual) {
    assertEquals(null, expected, actual);
  }

  public static void assertEquals(String message, Object expected, Object actual) {
    if (!Objects.equals(expected, actual)) {
      fail(
          (message == null ? "" : message + " ")
              + "expected:<"
              + expected
              + "> but was:<"
              + actual
              + ">");
    }
  }

  public static void assertEquals(String expected, String actual) {
    assertEquals(null, expected, actual);
  }

  public static void assertEquals(String message, String expected, String actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(boolean expected, boolean actual) {
    assertEquals(null, expected, actual);
  }

  public static void assertEquals(String message, boolean expected, boolean actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(byte expected, byte actual) {
    assertEquals(null, expected, actual);
  }

  public static void assertEquals(String message, byte expected, byte actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(char expected, char actual) {
    assertEquals(null, expected, actual);
  }

  public static void assertEquals(String message, char expected, char actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(short expected, short actual) {
    assertEquals(null, expected, actual);
  }

  public static void assertEquals(String message, short expected, short actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(int expected, int actual) {
    assertEquals(null, expected, actual);
  }

  public static void assertEquals(String message, int expected, int actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(long expected, long actual) {
    assertEquals(null, expected, actual);
  }

  public static void assertEquals(String message, long expected, long actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(float expected, float actual, float delta) {
    assertEquals(null, expected, actual, delta);
  }

  public static void assertEquals(String message, float expected, float actual, float delta) {
    if (!(Math.abs(expected - actual) <= delta)) {
      assertEquals(message, (Object) expected, (Object) actual);
    }
  }

  public static void assertEquals(double expected, double actual, double delta) {
    assertEquals(null, expected, actual, delta);
  }

  public static void assertEquals(String message, double expected, double actual, double delta) {
    if (!(Math.abs(expected - actual) <= delta)) {
      assertEquals(message, (Object) expected, (Object) actual);
    }
  }
}
