package junit.framework;

import java.util.Objects;

/** Android gives JUnit 3 to apps that target SDK 29 or lower, and some check themselves with it. */
public class Assert {
  protected Assert() {}

  public static void fail(String message) {
    throw new AssertionFailedError(message);
  }

  public static void fail() {
    fail(null);
  }

  public static void assertTrue(String message, boolean condition) {
    if (!condition) {
      fail(message);
    }
  }

  public static void assertTrue(boolean condition) {
    assertTrue((String) null, condition);
  }

  public static void assertFalse(String message, boolean condition) {
    assertTrue(message, !condition);
  }

  public static void assertFalse(boolean condition) {
    assertFalse((String) null, condition);
  }

  public static void assertNull(String message, Object value) {
    assertTrue(message, value == null);
  }

  public static void assertNull(Object value) {
    assertNull((String) null, value);
  }

  public static void assertNotNull(String message, Object value) {
    assertTrue(message, value != null);
  }

  public static void assertNotNull(Object value) {
    assertNotNull((String) null, value);
  }

  public static void assertSame(String message, Object expected, Object actual) {
    assertTrue(message, expected == actual);
  }

  public static void assertSame(Object expected, Object actual) {
    assertSame((String) null, expected, actual);
  }

  public static void assertNotSame(String message, Object expected, Object actual) {
    assertTrue(message, expected != actual);
  }

  public static void assertNotSame(Object expected, Object actual) {
    assertNotSame((String) null, expected, actual);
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

  public static void assertEquals(Object expected, Object actual) {
    assertEquals((String) null, expected, actual);
  }

  public static void assertEquals(String message, String expected, String actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(String expected, String actual) {
    assertEquals((String) null, expected, actual);
  }

  public static void assertEquals(String message, boolean expected, boolean actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(boolean expected, boolean actual) {
    assertEquals((String) null, expected, actual);
  }

  public static void assertEquals(String message, int expected, int actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(int expected, int actual) {
    assertEquals((String) null, expected, actual);
  }

  public static void assertEquals(String message, long expected, long actual) {
    assertEquals(message, (Object) expected, (Object) actual);
  }

  public static void assertEquals(long expected, long actual) {
    assertEquals((String) null, expected, actual);
  }
}
