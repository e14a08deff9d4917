package com.android.internal.util;

/**
 * Once public API. Android still gives it to old apps, in a library that the framework jar lacks.
 */
public interface Predicate<T> {
  boolean apply(T value);
}
