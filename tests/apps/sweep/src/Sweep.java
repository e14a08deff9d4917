package fixture.sweep;

import android.app.Activity;
import android.content.Context;
import android.os.Looper;
import android.view.View;
import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/**
 * Calls each public method of each system service, of the parts that those hand out, and each
 * static getter. It prints a line for each: the method, its outcome, and details.
 */
final class Sweep {
  /** Objects that are swept like a service when a call returns one. */
  private static final Pattern PARTS =
      Pattern.compile(
          "android\\..*(Manager|Adapter|Installer|Router2|Vibrator|Classifier|Lock|Controller"
              + "|\\.Display|InputDevice|StorageVolume|AppTask|RouteInfo)");

  /** Packages that ask the system nothing. */
  private static final Pattern SELF_CONTAINED =
      Pattern.compile(
          "android\\.(adservices|animation|graphics|icu|opengl|renderscript|test|text|util)\\..*");

  private static final Pattern STATIC_GETTER =
      Pattern.compile(
          "\\S+ (get|is|can|has|are|from|my|supports)\\w*"
              + "( \\w+:android\\.content\\.(Context|ContentResolver)( .*)?)?");

  /** These end the app or take its screen away, and the sweep with it. */
  private static final Pattern FINAL =
      Pattern.compile(
          "clearApplicationUserData|finishAndRemoveTask|removeView.*|addView|startActivity|startMainActivity");

  private final Activity activity;
  private final Samples samples;
  private final File list;
  private final Set<Class<?>> swept = new HashSet<>();
  private final Caller caller = new Caller();
  private Sdk sdk;

  Sweep(Activity activity, View view, File list) {
    this.activity = activity;
    this.list = list;
    samples = new Samples(activity, view);
  }

  void run() {
    // Some listeners take the Looper of the thread that makes them.
    Looper.prepare();
    sdk = new Sdk(list);
    for (String name : servicesOfThisAndroid()) {
      sweep(attempt("service." + name, true, () -> activity.getSystemService(name)));
    }
    sweep(activity.getPackageManager());
    sdk.classes.forEach(this::sweepStatics);
    print("sweep", "done", "");
  }

  private List<String> servicesOfThisAndroid() {
    List<String> names = new ArrayList<>();
    for (Field field : Context.class.getFields()) {
      try {
        if (field.getName().endsWith("_SERVICE") && sdk.services.contains(field.get(null))) {
          names.add((String) field.get(null));
        }
      } catch (IllegalAccessException e) {
        throw new AssertionError(e);
      }
    }
    names.sort(null);
    return names;
  }

  private void sweep(Object receiver) {
    if (receiver == null || !swept.add(receiver.getClass())) {
      return;
    }
    for (Class<?> type : supertypes(receiver.getClass(), new LinkedHashSet<>())) {
      List<Sdk.Member> members = sdk.membersOf(type);
      // Getters come first, so that they tell of a new phone.
      members.sort((a, b) -> rank(a.method) - rank(b.method));
      for (Sdk.Member member : members) {
        if (!Modifier.isStatic(member.method.getModifiers())) {
          call(receiver, member);
        }
      }
    }
  }

  private void sweepStatics(String name, List<String> lines) {
    if (SELF_CONTAINED.matcher(name).matches()
        || lines.stream().noneMatch(line -> line.contains("Context") || line.contains("Resolver"))
            && !name.matches("android\\.(os|provider|app|net|telephony|webkit)\\..*")) {
      return;
    }
    Class<?> type = Sdk.load(name);
    if (type == null) {
      return;
    }
    lines.removeIf(
        line -> !STATIC_GETTER.matcher(line).matches() && !PARTS.matcher(name).matches());
    for (Sdk.Member member : sdk.membersOf(type)) {
      Method method = member.method;
      boolean asksSystem =
          method.getParameterCount() == 0
              || method.getParameterTypes()[0].getName().startsWith("android.content.Conte");
      if (Modifier.isStatic(method.getModifiers()) && asksSystem) {
        call(null, member);
      }
    }
  }

  private void call(Object receiver, Sdk.Member member) {
    Method method = member.method;
    String owner = Sdk.nameOf(method.getDeclaringClass()).replaceAll("^([a-z0-9]+\\.)+", "");
    String name = owner + "." + method.getName();
    Object[] arguments = FINAL.matcher(method.getName()).matches() ? null : samples.of(member);
    if (arguments == null) {
      print(name, "skipped", Arrays.toString(method.getParameterTypes()));
      return;
    }
    boolean returns = method.getReturnType() != void.class;
    follow(attempt(name, returns, () -> method.invoke(receiver, arguments)));
  }

  private Object attempt(String name, boolean returns, Callable<Object> call) {
    try {
      Object result = caller.call(call);
      print(name, result == null && returns ? "null" : "ok", returns ? describe(result) : "");
      return result;
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      print(name, cause instanceof InvocationTargetException ? cause.getCause() : cause);
    } catch (TimeoutException e) {
      print(name, "blocks", "");
    }
    return null;
  }

  private void follow(Object result) {
    Object first =
        result instanceof List && !((List<?>) result).isEmpty()
            ? ((List<?>) result).get(0)
            : result;
    if (first != null) {
      samples.keep(first);
      for (Class<?> type : supertypes(first.getClass(), new LinkedHashSet<>())) {
        if (PARTS.matcher(type.getName()).matches() && !(first instanceof View)) {
          sweep(first);
        }
      }
    }
  }

  private static String describe(Object result) {
    try {
      return Arrays.deepToString(new Object[] {result});
    } catch (RuntimeException e) {
      return e.toString();
    }
  }

  private static int rank(Method method) {
    String name = method.getName();
    return name.matches("(get|is|has|can|are|initialize|query).*")
        ? 0
        : name.matches("(un|remove|cancel|release|stop|close|clear).*") ? 2 : 1;
  }

  private static Set<Class<?>> supertypes(Class<?> type, Set<Class<?>> found) {
    if (type != null && found.add(type)) {
      supertypes(type.getSuperclass(), found);
      Arrays.stream(type.getInterfaces()).forEach(it -> supertypes(it, found));
    }
    return found;
  }

  private static void print(String name, Throwable thrown) {
    StackTraceElement[] frames = thrown.getStackTrace();
    String where = frames.length == 0 ? "" : " at " + frames[0];
    print(name, thrown.getClass().getSimpleName(), thrown.getMessage() + where);
  }

  private static void print(String name, String outcome, String details) {
    System.out.println("swept\t" + name + "\t" + outcome + "\t" + details.replace('\n', ' '));
  }
}
