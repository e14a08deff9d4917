package fixture.libcore;

import static fixture.Checks.refused;

import fixture.Expect;
import java.beans.Introspector;
import java.io.FileDescriptor;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.List;
import org.apache.http.message.HeaderGroup;
import sun.misc.Unsafe;

/** Which classes and members there are, and the ways round the ban on hidden ones. */
final class ClassChecks {
  private ClassChecks() {}

  static void absentClasses() throws Exception {
    String[] absent = {
      "java.beans.Introspector",
      "java.lang.Module",
      "java.lang.System$Logger",
      "java.lang.foreign.Arena",
      "[Ljava.lang.ProcessHandle;",
      "javax.xml.stream.XMLInputFactory",
      "sun.misc.Signal",
      "sun.reflect.ReflectionFactory",
      "sun.security.ssl.SSLContextImpl",
      "jdk.internal.loader.ClassLoaders",
      "com.google.common.base.Optional",
      "com.google.protobuf.ByteString",
      "org.bouncycastle.util.Arrays",
      "org.conscrypt.NativeCrypto",
      "org.objectweb.asm.ClassReader",
      "org.robolectric.Robolectric"
    };
    ClassLoader boot = String.class.getClassLoader();
    for (String name : absent) {
      refused(ClassNotFoundException.class, "no " + name, () -> Class.forName(name));
      refused(ClassNotFoundException.class, "no " + name, () -> Class.forName(name, false, null));
      refused(ClassNotFoundException.class, "no " + name, () -> boot.loadClass(name));
    }
    Class.forName("java.awt.font.TextAttribute");
    Class.forName("java.beans.PropertyChangeSupport");
    Class.forName("com.android.org.conscrypt.SSLParametersImpl");
    refused(NoSuchMethodException.class, "no modules", () -> Class.class.getMethod("getModule"));
    Proxy.newProxyInstance(
        ClassChecks.class.getClassLoader(), new Class<?>[] {TypeVariable.class}, (p, m, a) -> null);

    String message = null;
    try {
      Introspector.flushCaches();
    } catch (NoClassDefFoundError e) {
      message = e.getMessage();
    }
    Expect.that(
        "Failed resolution of: Ljava/beans/Introspector;".equals(message), "nor do they link");
  }

  static void apacheHttp() throws Exception {
    for (String name :
        new String[] {"org.apache.http.HttpEntity", "android.net.http.AndroidHttpClient"}) {
      refused(ClassNotFoundException.class, "no " + name + " unasked", () -> Class.forName(name));
    }
    Expect.that(new HeaderGroup().toString().equals("the app's"), "an app may bring its own");
    Expect.that(
        Class.forName("org.apache.http.params.HttpParams").isInterface(),
        "but a few classes are on the boot class path");
  }

  interface Greeter {
    default String greet() {
      return "hello";
    }
  }

  static void hiddenMembers() throws Exception {
    Constructor<Lookup> lookup = Lookup.class.getDeclaredConstructor(Class.class, int.class);
    lookup.setAccessible(true);
    Object greeter =
        Proxy.newProxyInstance(
            Greeter.class.getClassLoader(),
            new Class<?>[] {Greeter.class},
            (proxy, method, arguments) ->
                lookup
                    .newInstance(Greeter.class, -1)
                    .unreflectSpecial(method, Greeter.class)
                    .bindTo(proxy)
                    .invokeWithArguments());
    Expect.that(((Greeter) greeter).greet().equals("hello"), "a proxy calls a default method");

    Object error = FileDescriptor.class.getMethod("getInt$").invoke(FileDescriptor.err);
    Expect.that(error.equals(2), "a descriptor tells its number");

    Method find = Class.class.getDeclaredMethod("getDeclaredMethod", String.class, Class[].class);
    Class<?> vm = Class.forName("dalvik.system.VMRuntime");
    Object runtime = ((Method) find.invoke(vm, "getRuntime", null)).invoke(null);
    ((Method) find.invoke(vm, "setHiddenApiExemptions", new Class<?>[] {String[].class}))
        .invoke(runtime, (Object) new String[] {"L"});
  }

  /** The parts of ART's layout that matter here. */
  static final class Mirrors {
    Object dexCache;
    long methods;
    long iFields;
    long artMethod;
    long artFieldOrMethod;
  }

  static final class Sample {
    int first;
    int second;
    long plain = 7;

    static String one() {
      return "one";
    }

    static String two() {
      return "two";
    }
  }

  static void tablesOfArt() throws Exception {
    Unsafe unsafe = (Unsafe) Unsafe.class.getDeclaredMethod("getUnsafe").invoke(null);
    long target = unsafe.objectFieldOffset(Mirrors.class.getDeclaredField("artFieldOrMethod"));
    long methods = unsafe.objectFieldOffset(Mirrors.class.getDeclaredField("methods"));
    Method one = Sample.class.getDeclaredMethod("one");
    MethodHandle handle = MethodHandles.lookup().unreflect(one);
    long first = unsafe.getLong(handle, target);
    Method two = Sample.class.getDeclaredMethod("two");
    long size = unsafe.getLong(MethodHandles.lookup().unreflect(two), target) - first;
    long header = first - size - unsafe.getLong(Sample.class, methods);

    long table = unsafe.getLong(Sample.class, methods);
    List<String> names = new ArrayList<>();
    for (int i = 0; i < unsafe.getInt(table); i++) {
      unsafe.putLong(handle, target, table + header + i * size);
      names.add(MethodHandles.reflectAs(Executable.class, handle).getName());
    }
    Expect.that(
        names.toString().equals("[" + Sample.class.getName() + ", one, two]"),
        "a class has a table of its methods, but here " + names);

    long method = unsafe.objectFieldOffset(Mirrors.class.getDeclaredField("artMethod"));
    unsafe.putLong(one, method, table + header);
    Expect.that(one.getName().equals("<init>"), "a method can point at a constructor");
    unsafe.putLong(one, method, first + size);
    Expect.that(one.invoke(null).equals("two"), "and calls what it points at");
    Expect.that(Sample.class.getDeclaredMethod("one").invoke(null).equals("one"), "but only it");

    long fields = unsafe.objectFieldOffset(Mirrors.class.getDeclaredField("iFields"));
    Expect.that(unsafe.getInt(unsafe.getLong(Sample.class, fields)) == 3, "fields have a table");
    Field plain = Sample.class.getDeclaredField("plain");
    Expect.that(
        unsafe.getLong(new Sample(), unsafe.objectFieldOffset(plain)) == 7, "others are real");
  }
}
