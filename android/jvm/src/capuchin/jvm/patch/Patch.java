package capuchin.jvm.patch;

/**
 * One change to a class of the JDK and the classes nested in it.
 *
 * @param owner the class, as an internal name
 * @param method a name and a descriptor; for {@link Kind#CALL}, with its class and a dot before it
 * @param hook a class and a static method, such as {@code capuchin/jvm/Waits.park}. It takes the
 *     method's receiver, if any, and its arguments, except where the kind says otherwise.
 */
record Patch(Kind kind, String owner, String method, String hook) {
  enum Kind {
    /** Calls of the method go to the hook. */
    CALL,
    /** On app threads the hook runs in place of the method. */
    REPLACE,
    /** The hook runs first. */
    BEFORE,
    /** The hook runs first, and the void method is skipped if it returns true. */
    UNLESS,
    /** The hook gets the result, if any, and the receiver, if any, and returns the result. */
    AFTER
  }

  static Patch parse(Kind kind, String qualifiedMethod, String hook) {
    int dot = qualifiedMethod.indexOf('.');
    return new Patch(
        kind, qualifiedMethod.substring(0, dot), qualifiedMethod.substring(dot + 1), hook);
  }
}
