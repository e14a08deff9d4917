package capuchin.jvm.libcore;

import capuchin.jvm.AppProcess;
import capuchin.jvm.Phone;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Currency;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import jdk.internal.misc.Unsafe;

/** Where {@code java.util} on Android accepts what the JDK refuses, or the other way round. */
public final class UtilClasses {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private static final int SORT_MODIFIES_SINCE = 26;
  private static final int PLAIN_TO_ARRAY_SINCE = 35;
  private static final int STRICT_FORMATTER_SINCE = 35;

  private UtilClasses() {}

  /** Android's are in order, and lack the root locale, whose name is empty. */
  public static Locale[] availableLocales() {
    return Arrays.stream(Locale.getAvailableLocales())
        .filter(locale -> !locale.getLanguage().isEmpty())
        .sorted(Comparator.comparing(Locale::toString))
        .toArray(Locale[]::new);
  }

  /**
   * Android's iterator remembers the size. So a list that changes during the last round raises no
   * exception, and one that shrinks in the round before does.
   */
  public static <E> Iterator<E> iterator(Iterator<E> iterator, ArrayList<E> list) {
    return list.getClass() == ArrayList.class && AppProcess.isAppThread()
        ? new CountingIterator<>(iterator, list.size())
        : iterator;
  }

  /** For old apps the copy has the type of the array behind {@code Arrays.asList}. */
  public static Object[] toArray(Object[] copy, Object list) {
    if (!Phone.appTargetsBelow(PLAIN_TO_ARRAY_SINCE)) {
      return copy;
    }
    long backing = UNSAFE.objectFieldOffset(list.getClass(), "a");
    return ((Object[]) UNSAFE.getReference(list, backing)).clone();
  }

  public static <T extends Comparable<? super T>> void sort(List<T> list) {
    sort(list, null);
  }

  /** Old apps may sort a list while they iterate over it, and get no call of List.sort. */
  @SuppressWarnings("unchecked")
  public static <T> void sort(List<T> list, Comparator<? super T> order) {
    if (!Phone.appTargetsBelow(SORT_MODIFIES_SINCE)) {
      list.sort(order);
      return;
    }
    T[] sorted = (T[]) list.toArray();
    Arrays.sort(sorted, order);
    ListIterator<T> position = list.listIterator();
    for (T element : sorted) {
      position.next();
      position.set(element);
    }
  }

  /** Android lets the core size pass the maximum, which apps then raise. */
  public static void setCorePoolSize(ThreadPoolExecutor pool, int size) {
    int maximum = pool.getMaximumPoolSize();
    if (size <= maximum) {
      pool.setCorePoolSize(size);
      return;
    }
    pool.setMaximumPoolSize(size);
    pool.setCorePoolSize(size);
    UNSAFE.putIntVolatile(
        pool, UNSAFE.objectFieldOffset(ThreadPoolExecutor.class, "maximumPoolSize"), maximum);
  }

  /** For old apps {@code %0$s} means the next argument. */
  public static String formatString(String format) {
    return format.contains("%0$") && Phone.appTargetsBelow(STRICT_FORMATTER_SINCE)
        ? format.replaceAll("(%%)|(%)0\\$", "$1$2")
        : format;
  }

  /** Android takes any three letters, in either case, for a currency. */
  public static Currency getCurrency(String code) {
    if (!code.matches("[A-Za-z]{3}")) {
      return Currency.getInstance(code);
    }
    String upper = code.toUpperCase(Locale.ROOT);
    try {
      return Currency.getInstance(upper);
    } catch (IllegalArgumentException unknown) {
      return UnlistedCurrencies.BY_CODE.computeIfAbsent(upper, UnlistedCurrencies::create);
    }
  }

  private static final class UnlistedCurrencies {
    /** Currencies are compared by identity. */
    static final Map<String, Currency> BY_CODE = new ConcurrentHashMap<>();

    private static final int FRACTION_DIGITS = 2;

    static Currency create(String code) {
      try {
        Constructor<Currency> constructor =
            Currency.class.getDeclaredConstructor(String.class, int.class, int.class);
        constructor.setAccessible(true);
        return constructor.newInstance(code, FRACTION_DIGITS, 0);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot make a Currency in this JDK", e);
      }
    }
  }

  private static final class CountingIterator<E> implements Iterator<E> {
    private final Iterator<E> iterator;
    private int left;

    CountingIterator(Iterator<E> iterator, int size) {
      this.iterator = iterator;
      this.left = size;
    }

    @Override
    public boolean hasNext() {
      return left > 0;
    }

    @Override
    public E next() {
      E next = iterator.next();
      left--;
      return next;
    }

    @Override
    public void remove() {
      iterator.remove();
    }
  }
}
