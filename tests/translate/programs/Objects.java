package programs;

import java.io.IOException;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Dispatch, nesting, lambdas, and all that reflection can see. */
@Objects.Tag(name = "class", numbers = 7)
public final class Objects implements Supplier<List<Object>> {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Tag {
    String name() default "\u00e9\0";

    long[] numbers() default {Long.MIN_VALUE, -1};

    Class<?>[] types() default {void.class, int[].class, Shape.class};

    Shape shape() default Shape.ROUND;

    Deprecated nested() default @Deprecated;

    byte small() default -2;

    short medium() default -300;

    char letter() default '\uffff';

    int whole() default 1 << 20;

    float ratio() default -0.5f;

    double precise() default Math.PI;

    boolean flag() default true;
  }

  enum Shape {
    ROUND {
      @Override
      int corners() {
        return 0;
      }
    },
    @Tag
    SQUARE;

    int corners() {
      return 4;
    }
  }

  interface Greeter {
    static String everyone() {
      return "all";
    }

    default String greet() {
      Supplier<String> name = this::toString;
      return "hello " + everyone() + name.get().isEmpty();
    }
  }

  @SuppressWarnings("serial") // The default serialVersionUID is what is compared.
  static class Box<T extends Comparable<T>> implements Greeter, Serializable {
    static final float HALF = 0.5f;
    static final String LABEL = "box";

    @Tag(name = "field")
    protected transient volatile Map<String, ? super List<T>[]> contents;

    @Override
    public synchronized String greet() {
      return Greeter.super.greet() + "!";
    }

    @Tag(flag = false)
    <E extends IOException> void put(int place, @Tag(name = "rest") String... rest) throws E {}

    native void outside();
  }

  private class Inner {
    private final int secret;

    private Inner(@Tag int secret) {
      this.secret = secret + offset;
    }
  }

  private int offset = 3;
  private final Object fromInitialiser = new Object() {};

  @Override
  public List<Object> get() {
    class Local {}
    List<Object> out = new ArrayList<>();
    IntFunction<Inner> make = Inner::new;
    out.add(make.apply(4).secret);
    out.add(new Box<String>().greet());
    out.add(Shape.valueOf("ROUND").corners() + " " + Shape.values()[1].corners());
    out.add(Local.class.getName() + fromInitialiser.getClass().getName());
    try {
      out.add(Box.class.getDeclaredField("HALF").get(null));
      out.add(Box.class.getDeclaredField("LABEL").get(null));
      new Box<String>().outside();
    } catch (ReflectiveOperationException | UnsatisfiedLinkError thrown) {
      out.add(thrown.toString());
    }
    return out;
  }
}
