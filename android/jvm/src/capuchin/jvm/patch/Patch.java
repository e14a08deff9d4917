package capuchin.jvm.patch;

/**
 * One change to a class of the JDK and the classes nested in it.
 *
 * @param owner the class, as an internal name
 * @param method a name and a descriptor; for {@link Kind#CALL}, with its class and a dot before it
 * @param hook a class and a static method, such as {@code capuchin/jvm/Waits.park}. It takes the
 *     method's receiver, if any, and its arguments, except where the kind says otherwise.
 * @param argument for {@link Kind#ARGUMENT}, which one, counted from zero
 * @param condition for {@link Kind#REPLACE}, the static method that says whether to replace
 */
record Patch(Kind kind, String owner, String method, String hook, int argument, String condition) {
  enum Kind {
    /** Calls of the method go to the hook. */
    CALL,
    /** The hook runs in place of the method, if the condition holds. */
    REPLACE,
    /** The hook runs first. */
    BEFORE,
    /** The hook runs first. If it returns true, so does the method, unless that is void. */
    UNLESS,
    /** The hook runs first. If it returns an Integer and not null, that is the method's result. */
    ANSWER,
    /** The hook runs first, and returns a new value for one of the arguments. */
    ARGUMENT,
    /** The hook gets the result, if any, and the receiver, if any, and returns the result. */
    AFTER
  }
}
