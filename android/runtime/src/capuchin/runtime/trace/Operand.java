package capuchin.runtime.trace;

/**
 * A value with its term. The term of a concrete value is a constant, and that of another object has
 * no value.
 */
record Operand(Object value, Term term) {}
