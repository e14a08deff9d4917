package org.apache.commons.codec.digest;

/** Android's copy of the library lacks this class. */
public final class DigestUtils {
  @Override
  public String toString() {
    return "the app's";
  }
}
