package capuchin.runtime.trace;

/** The term of a concrete value is a constant. That of another object is one without a value. */
record Operand(Object value, Term term) {}
