package org.apache.http.message;

/** Nothing hides it, since the app does not ask for org.apache.http.legacy. */
public final class HeaderGroup {
  @Override
  public String toString() {
    return "the app's";
  }
}
