package capuchin.agent.calls;

import android.content.Context;
import android.content.Intent;
import android.text.Editable;
import android.text.SpannableStringBuilder;
import android.view.View;
import android.view.ViewGroup;
import capuchin.hidden.Members;
import capuchin.hidden.Reflect;
import capuchin.protocol.CallResult;
import capuchin.protocol.Callback;
import capuchin.protocol.Extra;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds or makes the receiver and the arguments of one callback, and calls it. */
public final class CallbackInvoker {
  /** {@code target} is null if the call has none. */
  public static final class Scene {
    private final Heap heap;
    private final Context context;
    private final View target;
    private final Intent intent;

    public Scene(Heap heap, Context context, View target, Intent intent) {
      this.heap = heap;
      this.context = context;
      this.target = target;
      this.intent = intent;
    }
  }

  private static final String RECEIVER = "this";
  private static final int ARRAY_LENGTH = 3;

  /** Their getters are asked, which takes time. */
  private static final int MAX_CANDIDATES = 400;

  private final Callback call;
  private final Scene scene;
  private final ClassLoader classes;
  private final List<Object> arguments = new ArrayList<>();
  private boolean madeUp;

  public CallbackInvoker(Callback call, Scene scene) {
    this.call = call;
    this.scene = scene;
    classes = scene.context.getClassLoader();
  }

  /** On the main thread. {@code report} is told before the callback runs, which may throw. */
  public void call(Consumer<CallResult> report) {
    MethodHandle method;
    try {
      method = prepare();
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // The values were ours, so whatever refused them is no bug of the app's.
      System.err.println("No call of " + call.getClassName() + "." + call.getMethod() + ": " + e);
      report.accept(CallResult.DECLINED);
      return;
    }
    report.accept(madeUp ? CallResult.MADE_UP : CallResult.MADE);
    try {
      method.invokeWithArguments(arguments);
    } catch (Throwable thrown) {
      throw Reflect.<RuntimeException>unchecked(thrown);
    }
  }

  private MethodHandle prepare() throws ReflectiveOperationException {
    Class<?> owner = Class.forName(call.getClassName(), false, classes);
    MethodType signature = MethodType.fromMethodDescriptorString(call.getDescriptorText(), classes);
    arguments.add(withValues(receiver(owner), placesIn(RECEIVER)));
    for (Class<?> type : signature.parameterList()) {
      arguments.add(argument(type, Integer.toString(arguments.size())));
    }
    return Members.virtual(owner, call.getMethod(), signature).asFixedArity();
  }

  private Object receiver(Class<?> owner) throws InstantiationException {
    List<Object> held = new ArrayList<>();
    if (scene.target != null) {
      held.add(scene.target);
      Heap.forEachListener(scene.target, (as, listener) -> held.add(listener));
    }
    Optional<Object> near = held.stream().filter(owner::isInstance).findFirst();
    return (near.isPresent() ? near : chosen(scene.heap.instancesOf(owner)))
        .orElseThrow(() -> new InstantiationException("it has no object"));
  }

  private Object argument(Class<?> declared, String place) throws ReflectiveOperationException {
    Optional<String> given = valueAt(place);
    if (valueAt(place + "?").isPresent() && !declared.isPrimitive()) {
      return null;
    }
    if (declared == Editable.class) {
      return new SpannableStringBuilder(given.orElse("1"));
    }
    if (AccessPath.parse("1", declared) != null) {
      return AccessPath.parse(given.orElse("1"), declared);
    }
    Class<?> narrowed = given.isPresent() ? Class.forName(given.get(), false, classes) : declared;
    Class<?> type = declared.isAssignableFrom(narrowed) ? narrowed : declared;
    List<AccessPath> wanted = placesIn(place);
    Optional<Object> live = live(type, wanted);
    if (live.isPresent()) {
      return live.get();
    }
    madeUp = true;
    return withValues(made(type, wanted), wanted);
  }

  private Optional<Object> live(Class<?> type, List<AccessPath> wanted) {
    if (!FrameworkObjects.mayBeLive(type) || type == Intent.class) {
      return Optional.empty();
    }
    View target = scene.target;
    // A list's listener is given the list, and then one of its rows.
    if (target instanceof ViewGroup
        && ((ViewGroup) target).getChildCount() > 0
        && isGiven(target)) {
      ViewGroup list = (ViewGroup) target;
      target = list.getChildAt(call.getChoice() % list.getChildCount());
    }
    if (type.isInstance(target) && hasAll(target, wanted)) {
      return Optional.of(target);
    }
    return chosen(
        scene.heap.instancesOf(type).stream()
            .limit(MAX_CANDIDATES)
            .filter(each -> hasAll(each, wanted))
            .collect(Collectors.toList()));
  }

  private boolean isGiven(Object object) {
    return arguments.stream().skip(1).anyMatch(each -> each == object);
  }

  private Object made(Class<?> type, List<AccessPath> wanted) throws InstantiationException {
    if (type == Intent.class) {
      return scene.intent;
    }
    if (type.isArray()) {
      Object array = Array.newInstance(type.getComponentType(), ARRAY_LENGTH);
      for (int i = 0; i < ARRAY_LENGTH; i++) {
        Array.set(array, i, samples().of(type.getComponentType()));
      }
      return array;
    }
    Object object = frameworkObjects().of(type, wanted);
    if (object == null) {
      object = samples().of(type);
    }
    if (object == null && type.isInterface()) {
      object = idle(type);
    }
    if (object == null) {
      throw new InstantiationException("nothing makes a " + type.getName());
    }
    return object;
  }

  private FrameworkObjects frameworkObjects() {
    int keyCode =
        arguments.stream()
            .filter(Integer.class::isInstance)
            .mapToInt(Integer.class::cast)
            .findFirst()
            .orElse(0);
    return new FrameworkObjects(scene.context, call.getChoice(), keyCode);
  }

  private SampleObjects samples() {
    return new SampleObjects(
        type -> {
          List<Object> live =
              FrameworkObjects.mayBeLive(type) ? scene.heap.instancesOf(type) : new ArrayList<>();
          return live.isEmpty() ? frameworkObjects().of(type, new ArrayList<>()) : live.get(0);
        });
  }

  /** Its methods do nothing, and give zero or null. */
  private Object idle(Class<?> type) {
    return Proxy.newProxyInstance(
        classes,
        new Class<?>[] {type},
        (proxy, method, given) ->
            method.getReturnType().isPrimitive()
                ? AccessPath.parse("0", method.getReturnType())
                : null);
  }

  private Object withValues(Object object, List<AccessPath> wanted)
      throws ReflectiveOperationException {
    for (AccessPath place : wanted) {
      if (!place.holdsIn(object)) {
        madeUp = true;
        place.putIn(object);
      }
    }
    return object;
  }

  private static boolean hasAll(Object object, List<AccessPath> wanted) {
    return wanted.stream().allMatch(place -> place.holdsIn(object));
  }

  private Optional<Object> chosen(List<Object> objects) {
    return objects.isEmpty()
        ? Optional.empty()
        : Optional.of(objects.get(call.getChoice() % objects.size()));
  }

  private Optional<String> valueAt(String place) {
    return call.getValuesList().stream()
        .filter(each -> each.getKey().equals(place))
        .map(Extra::getValue)
        .findFirst();
  }

  private List<AccessPath> placesIn(String root) {
    List<AccessPath> places = new ArrayList<>();
    for (Extra each : call.getValuesList()) {
      List<String> steps = Arrays.asList(each.getKey().split("\\."));
      if (steps.size() > 1 && steps.get(0).equals(root)) {
        places.add(new AccessPath(steps.subList(1, steps.size()), each.getValue()));
      }
    }
    return places;
  }
}
