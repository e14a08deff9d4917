package capuchin.jvm.patch;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes calls of hooks, checked against the compiled hooks, and remembers which it wrote. */
final class Hooks {
  private final List<Patch> called = new ArrayList<>();

  void call(CodeBuilder code, Patch patch, MethodTypeDesc wanted) {
    invoke(code, patch.hook(), wanted);
    called.add(patch);
  }

  void callCondition(CodeBuilder code, Patch patch) {
    invoke(code, patch.condition(), MethodTypeDesc.of(ConstantDescs.CD_boolean));
  }

  /** A hook may take Object for a type that is private to the JDK. */
  private static void invoke(CodeBuilder code, String name, MethodTypeDesc wanted) {
    String[] hook = name.split("\\.");
    Class<?> owner = Class.forName(Hooks.class.getModule(), hook[0].replace('/', '.'));
    for (Method method : owner == null ? new Method[0] : owner.getMethods()) {
      MethodTypeDesc type =
          MethodType.methodType(method.getReturnType(), method.getParameterTypes())
              .describeConstable()
              .orElseThrow();
      if (method.getName().equals(hook[1])
          && Modifier.isStatic(method.getModifiers())
          && accepts(type, wanted)) {
        code.invokestatic(ClassDesc.ofInternalName(hook[0]), hook[1], type);
        return;
      }
    }
    throw new IllegalStateException("no public static " + name + wanted.descriptorString());
  }

  int callCount() {
    return called.size();
  }

  boolean wasCalled(Patch patch) {
    return called.contains(patch);
  }

  private static boolean accepts(MethodTypeDesc hook, MethodTypeDesc wanted) {
    return hook.returnType().equals(wanted.returnType())
        && hook.parameterCount() == wanted.parameterCount()
        && IntStream.range(0, hook.parameterCount())
            .allMatch(i -> accepts(hook.parameterType(i), wanted.parameterType(i)));
  }

  private static boolean accepts(ClassDesc parameter, ClassDesc argument) {
    return parameter.equals(argument)
        || (parameter.equals(ConstantDescs.CD_Object) && !argument.isPrimitive());
  }
}
