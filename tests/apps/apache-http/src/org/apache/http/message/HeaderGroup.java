package org.apache.http.message;

/** The shared library's class of this name hides it. */
public final class HeaderGroup {
  @Override
  public String toString() {
    return "the app's";
  }
}
