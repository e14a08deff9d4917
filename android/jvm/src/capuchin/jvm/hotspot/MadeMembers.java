package capuchin.jvm.hotspot;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.ConstructorAccessor;
import jdk.internal.reflect.MethodAccessor;

/** Makes objects of reflection for members that the JDK lacks, or hides. */
public final class MadeMembers {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final int NO_SLOT = -1;
  private static final int TRUSTED = -1;

  private MadeMembers() {}

  /** A public method without parameters. {@code body} gets the receiver. */
  public static Method getter(
      Class<?> owner, String name, Class<?> result, int modifiers, UnaryOperator<Object> body) {
    Method method = method(owner, name, new Class<?>[0], result, Modifier.PUBLIC | modifiers);
    set(
        method,
        "methodAccessor",
        new MethodAccessor() {
          @Override
          public Object invoke(Object receiver, Object[] arguments) {
            return body.apply(receiver);
          }

          @Override
          public Object invoke(Object receiver, Object[] arguments, Class<?> caller) {
            return body.apply(receiver);
          }
        });
    return method;
  }

  /** A private constructor. */
  public static Constructor<?> constructor(
      Class<?> owner, Class<?>[] parameters, Function<Object[], Object> body) {
    Constructor<?> constructor =
        create(
            Constructor.class,
            owner,
            parameters.clone(),
            new Class<?>[0],
            Modifier.PRIVATE,
            NO_SLOT,
            null,
            null,
            null);
    set(constructor, "constructorAccessor", (ConstructorAccessor) body::apply);
    return constructor;
  }

  /** A lookup in {@code type} that may reach anything. */
  public static Lookup trustedLookup(Class<?> type) {
    return create(Lookup.class, type, null, TRUSTED);
  }

  /** One of the fields that the JDK keeps from reflection. */
  public static Field unfilteredField(Class<?> owner, String name) {
    return Arrays.stream(unfilteredFields(owner))
        .filter(field -> field.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /**
   * Makes {@code stub} stand for {@code target}, but stay as accessible as it was. A method that is
   * to stand for a constructor only gets its name and parameters.
   */
  public static void retarget(Executable stub, Executable target) {
    Executable source =
        stub instanceof Method && target instanceof Constructor
            ? method(
                target.getDeclaringClass(),
                "<init>",
                target.getParameterTypes(),
                void.class,
                target.getModifiers())
            : target;
    for (Class<?> part : List.of(Executable.class, stub.getClass())) {
      for (Field field : unfilteredFields(part)) {
        if (!Modifier.isStatic(field.getModifiers())) {
          try {
            field.setAccessible(true);
            field.set(stub, field.get(source));
          } catch (IllegalAccessException e) {
            throw new LinkageError("cannot copy " + field, e);
          }
        }
      }
    }
  }

  private static Method method(
      Class<?> owner, String name, Class<?>[] parameters, Class<?> result, int modifiers) {
    return create(
        Method.class,
        owner,
        name,
        parameters,
        result,
        new Class<?>[0],
        modifiers,
        NO_SLOT,
        null,
        null,
        null,
        null);
  }

  private static Field[] unfilteredFields(Class<?> owner) {
    try {
      Method all = Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class);
      all.setAccessible(true);
      return (Field[]) all.invoke(owner, false);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot list the fields of " + owner, e);
    }
  }

  /** By the constructor that has so many parameters. */
  private static <T> T create(Class<T> type, Object... arguments) {
    try {
      for (Constructor<?> constructor : type.getDeclaredConstructors()) {
        if (constructor.getParameterCount() == arguments.length) {
          constructor.setAccessible(true);
          return type.cast(constructor.newInstance(arguments));
        }
      }
      throw new NoSuchMethodException("a constructor of " + arguments.length);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make a " + type.getName() + " in this JDK", e);
    }
  }

  private static void set(Executable member, String field, Object value) {
    UNSAFE.putReference(member, UNSAFE.objectFieldOffset(member.getClass(), field), value);
  }
}
