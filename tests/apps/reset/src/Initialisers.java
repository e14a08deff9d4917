package fixture.reset;

import fixture.Expect;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Each process initialises the classes anew, as late and in the order that Java prescribes. */
final class Initialisers {
  private static final List<String> RAN = new ArrayList<>();

  private Initialisers() {}

  static class Base {
    static final Object INHERITED = ran("Base");
  }

  interface WithDefault {
    Object MARK = ran("WithDefault");

    default void method() {}
  }

  interface Plain {
    Object MARK = ran("Plain");
  }

  static final class Derived extends Base implements WithDefault, Plain {
    static long wide = 1L << 40;
    static String text = "as loaded";
    static double unset;

    static {
      ran("Derived");
    }

    Derived(Object argument) {}
  }

  static final class Named {
    static final Object MARK = ran("Named");
  }

  static final class Reflected {
    static final Object MARK = ran("Reflected");
  }

  static final class Failing {
    static int value = Integer.parseInt("no number");
  }

  static final class Slow {
    static final Object MARK;

    static {
      android.os.SystemClock.sleep(20);
      MARK = ran("Slow");
    }
  }

  enum Colour {
    RED;

    int uses;
  }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Coloured {
    Colour value() default Colour.RED;
  }

  @Coloured
  static final class Annotated {}

  static void check() throws ReflectiveOperationException, InterruptedException {
    Expect.that(Derived.INHERITED != null && took("Base"), "only a field's own class starts");
    new Derived(ran("argument"));
    Expect.that(took("WithDefault Derived argument"), "`new` starts a class, after its supertypes");
    Expect.that(
        Derived.wide++ == 1L << 40 && Derived.text.equals("as loaded") && Derived.unset++ == 0,
        "fields start with their first values");
    Derived.text = "changed";
    checkReflection();
    checkFailure();
    checkEnum();
    Thread other = new Thread(() -> Slow.MARK.hashCode());
    other.start();
    Thread.sleep(5);
    Expect.that(Slow.MARK != null && took("Slow"), "a thread waits for another's initialiser");
  }

  private static void checkReflection() throws ReflectiveOperationException {
    Class.forName(Named.class.getName());
    Expect.that(took("Named"), "Class.forName starts a class");
    Field mark = Reflected.class.getDeclaredField("MARK");
    Expect.that(took(""), "a look at a class does not start it");
    Expect.that(mark.get(null) != null && took("Reflected"), "reading a field starts its class");
    Expect.that(mark.getModifiers() == (Modifier.STATIC | Modifier.FINAL), "modifiers are kept");
    Expect.that(Reflected.class.getDeclaredMethods().length == 0, "no method is added");
  }

  private static void checkFailure() {
    List<Class<?>> thrown = new ArrayList<>();
    for (int attempt = 0; attempt < 2; attempt++) {
      try {
        Failing.value++;
      } catch (LinkageError e) {
        thrown.add(e.getClass());
      }
    }
    Expect.that(
        thrown.indexOf(ExceptionInInitializerError.class) == 0
            && thrown.indexOf(NoClassDefFoundError.class) == 1,
        "an initialiser fails once in each process");
  }

  private static void checkEnum() {
    Expect.that(Colour.RED.uses++ == 0, "enum constants are made anew");
    Expect.that(
        Colour.valueOf("RED") == Colour.RED
            && EnumSet.allOf(Colour.class).iterator().next() == Colour.RED
            && Annotated.class.getAnnotation(Coloured.class).value() == Colour.RED,
        "the library remembers no old constant");
  }

  private static Object ran(String name) {
    RAN.add(name);
    return name;
  }

  private static boolean took(String names) {
    boolean same = String.join(" ", RAN).equals(names);
    RAN.clear();
    return same;
  }
}
