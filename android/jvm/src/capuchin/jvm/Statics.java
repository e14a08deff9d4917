package capuchin.jvm;

import capuchin.jvm.hotspot.ClassCaches;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/**
 * Initialises the app's classes in place of the JVM, by the same rules, and can undo that. So each
 * process starts with new statics, but with the classes and compiled code of the one before.
 *
 * <p>The translator numbers the classes that have static state, moves their initialisers to {@code
 * capuchin$clinit}, and calls {@link #ensure} wherever Android would initialise one.
 */
public final class Statics {
  private static final int MAX_CLASSES = 1 << 18;
  private static final boolean[] READY = new boolean[MAX_CLASSES];
  private static final List<Entry> ENTRIES = new ArrayList<>();
  private static final Map<String, Entry> BY_NAME = new HashMap<>();

  /** Those that this process has begun to initialise. */
  private static final List<Entry> STARTED = new ArrayList<>();

  private static ClassLoader loader;

  private static final class Entry {
    final int number;
    final String name;
    final int[] first;
    MethodHandle initialiser;
    Class<?> type;
    MethodHandle reset;
    Thread initialising;
    Throwable failure;

    Entry(int number, String line) {
      this.number = number;
      int colon = line.indexOf(':');
      name = line.substring(colon + 1);
      String[] numbers = colon == 0 ? new String[0] : line.substring(0, colon).split(" ");
      first = new int[numbers.length];
      for (int i = 0; i < first.length; i++) {
        first[i] = Integer.parseInt(numbers[i]);
      }
    }
  }

  private Statics() {}

  /** Takes the lines of the translator's table, and the loader of the classes that it names. */
  public static void manage(ClassLoader classes, String[] table) {
    if (loader != null || table.length > MAX_CLASSES) {
      throw new IllegalStateException("cannot manage " + table.length + " more classes");
    }
    for (String line : table) {
      Entry entry = new Entry(ENTRIES.size(), line);
      ENTRIES.add(entry);
      BY_NAME.put(entry.name, entry);
    }
    loader = classes;
  }

  @ForceInline
  public static void ensure(int number) {
    if (!READY[number]) {
      initialise(ENTRIES.get(number));
    }
  }

  /** For reflection. It does nothing for a class that the JVM initialises. */
  public static void ensure(Class<?> type) {
    Entry entry = entryOf(type);
    if (entry != null) {
      ensure(entry.number);
    }
  }

  /** Runs before reflection reads or writes a field. */
  public static void beforeAccess(Field field) {
    if (Modifier.isStatic(field.getModifiers())) {
      ensure(field.getDeclaringClass());
    }
  }

  /** The translator has put {@code transient} in the place of {@code final}. */
  public static int declaredModifiers(int modifiers, Field field) {
    int swapped = Modifier.TRANSIENT | Modifier.FINAL;
    boolean marked =
        (modifiers & (Modifier.STATIC | swapped)) == (Modifier.STATIC | Modifier.TRANSIENT);
    return marked && entryOf(field.getDeclaringClass()) != null ? modifiers ^ swapped : modifiers;
  }

  /** The classes whose statics this process has begun to give their values, in that order. */
  public static List<Class<?>> initialised() {
    return STARTED.stream().<Class<?>>map(entry -> entry.type).toList();
  }

  /** Makes these, which are all the app's loaded classes, as new. No app thread may be left. */
  public static void reset(List<Class<?>> loaded) {
    for (Entry entry : STARTED) {
      try {
        entry.reset.invokeExact();
      } catch (Throwable e) {
        throw new IllegalStateException("cannot reset the statics of " + entry.name, e);
      }
      entry.initialising = null;
      entry.failure = null;
    }
    STARTED.clear();
    Arrays.fill(READY, 0, ENTRIES.size(), false);
    for (Class<?> type : loaded) {
      ClassCaches.clear(type);
    }
  }

  private static Entry entryOf(Class<?> type) {
    return loader != null && type.getClassLoader() == loader ? BY_NAME.get(type.getName()) : null;
  }

  @DontInline
  private static void initialise(Entry entry) {
    if (entry.reset == null) {
      link(entry);
    }
    if (!claim(entry)) {
      return;
    }
    try {
      for (int number : entry.first) {
        ensure(number);
      }
      entry.initialiser.invokeExact();
      finish(entry, null);
    } catch (Throwable thrown) {
      finish(entry, thrown);
      throw thrown instanceof Error error ? error : new ExceptionInInitializerError(thrown);
    }
  }

  private static void link(Entry entry) {
    try {
      Class<?> type = Class.forName(entry.name, true, loader);
      MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
      MethodType plain = MethodType.methodType(void.class);
      entry.type = type;
      entry.initialiser = lookup.findStatic(type, "capuchin$clinit", plain);
      entry.reset = lookup.findStatic(type, "capuchin$reset", plain);
    } catch (ReflectiveOperationException e) {
      throw undefined(entry, e);
    }
  }

  /** Returns whether the caller is to run the initialiser, once no other thread is in it. */
  private static boolean claim(Entry entry) {
    Thread self = Thread.currentThread();
    boolean interrupted = false;
    synchronized (entry) {
      while (entry.initialising != null && entry.initialising != self) {
        try {
          Waits.monitorWait(entry);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (interrupted) {
        self.interrupt();
      }
      if (entry.failure != null) {
        throw undefined(entry, entry.failure);
      }
      if (entry.initialising == self || READY[entry.number]) {
        return false;
      }
      entry.initialising = self;
    }
    synchronized (STARTED) {
      STARTED.add(entry);
    }
    return true;
  }

  private static void finish(Entry entry, Throwable failure) {
    synchronized (entry) {
      entry.initialising = null;
      entry.failure = failure;
      READY[entry.number] = failure == null;
      Waits.monitorNotifyAll(entry);
    }
  }

  private static NoClassDefFoundError undefined(Entry entry, Throwable cause) {
    NoClassDefFoundError error = new NoClassDefFoundError(entry.name);
    error.initCause(cause);
    return error;
  }
}
