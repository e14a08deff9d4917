package org.apache.http.params;

/** The interface of this name on the boot class path hides it. */
public final class HttpParams {
  @Override
  public String toString() {
    return "the app's";
  }
}
