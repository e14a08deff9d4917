package capuchin.link;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.robolectric.annotation.Filter;

/**
 * Resolves the dynamic dispatch in a class that Robolectric has instrumented.
 *
 * <p>There, each method's body has moved to a private {@code $$robo$$} method, and a trampoline
 * asks at run time whether a shadow replaces it. Here a shadowed method calls its shadow directly,
 * and any other gets its body back.
 */
final class DirectCalls {
  private static final String DISPATCH = "org/robolectric/internal/bytecode/InvokeDynamicSupport";
  private static final String GET_SHADOW = "$$robo$getData";
  private static final String STATIC_INITIALIZER = "__staticInitializer__";
  private static final Type OBJECT = Type.getType(Object.class);

  private final ClassNode type;
  private final ShadowTable.Entry entry;
  private final boolean unavailable;
  private final Map<String, MethodNode> methods = new HashMap<>();
  private final Set<String> unusedShadows;

  DirectCalls(ClassNode type, ShadowTable.Entry entry, boolean unavailable) {
    this.type = type;
    this.entry = entry;
    this.unavailable = unavailable;
    type.methods.forEach(method -> methods.put(method.name + method.desc, method));
    unusedShadows = new TreeSet<>(entry.methods().keySet());
  }

  void link() {
    for (MethodNode method : List.copyOf(type.methods)) {
      switch (method.name) {
        case "<clinit>" -> linkStaticInitializer(method);
        case "$$robo$init" -> emptyOut(method).visitInsn(RETURN);
        case GET_SHADOW -> createShadowOnDemand(method);
        default -> linkTrampoline(method);
      }
    }
    if (entry.isOwn() && !unusedShadows.isEmpty()) {
      throw new IllegalStateException(type.name + " has no " + unusedShadows);
    }
  }

  private void linkStaticInitializer(MethodNode method) {
    Method shadow = takeShadow(STATIC_INITIALIZER, "()V");
    GeneratorAdapter code = emptyOut(method);
    if (shadow == null) {
      code.visitMethodInsn(INVOKESTATIC, type.name, STATIC_INITIALIZER, "()V", false);
    } else {
      callShadow(code, shadow);
    }
    code.returnValue();
  }

  /** Most objects never need their shadow, so it is made at its first use. */
  private void createShadowOnDemand(MethodNode method) {
    if (entry.shadow() == null) {
      type.methods.remove(method);
      return;
    }
    Type self = Type.getObjectType(type.name);
    GeneratorAdapter code = emptyOut(method);
    Label exists = new Label();
    code.loadThis();
    code.getField(self, "__robo_data__", OBJECT);
    code.ifNonNull(exists);
    code.loadThis();
    code.push(Type.getType(entry.shadow()));
    code.loadThis();
    code.visitMethodInsn(
        INVOKESTATIC,
        "capuchin/runtime/linked/ShadowInstances",
        "create",
        "(Ljava/lang/Class;Ljava/lang/Object;)Ljava/lang/Object;",
        false);
    code.putField(self, "__robo_data__", OBJECT);
    code.mark(exists);
    method.visitFrame(F_SAME, 0, null, 0, null);
    code.loadThis();
    code.getField(self, "__robo_data__", OBJECT);
    code.returnValue();
  }

  private void linkTrampoline(MethodNode trampoline) {
    InvokeDynamicInsnNode dispatch = dispatchOf(trampoline);
    if (dispatch == null) {
      return;
    }
    MethodNode body = bodyOf(dispatch);
    if (isNative(dispatch)) {
      linkNative(body, dispatch.name);
    }
    Method shadow = takeShadow(dispatch.name, body.desc);
    if (shadow == null && !trampoline.name.equals("<init>")) {
      giveBodyBack(trampoline, body);
      return;
    }
    // The dispatch finds its arguments on the stack, and they are loaded just before it.
    int loaded = Type.getArgumentCount(dispatch.desc);
    for (int i = 0; i < loaded; i++) {
      trampoline.instructions.remove(dispatch.getPrevious());
    }
    trampoline.instructions.insert(dispatch, callsFor(body, shadow));
    trampoline.instructions.remove(dispatch);
  }

  private void linkNative(MethodNode body, String name) {
    if (entry.bindsNatives()) {
      GeneratorAdapter code = emptyOut(body);
      callOwn(code, body, "$$robo$$" + name + "$nativeBinding");
      code.returnValue();
    } else {
      MissingNatives.fill(type, body, name, unavailable);
    }
  }

  private void giveBodyBack(MethodNode trampoline, MethodNode body) {
    String bodyName = body.name;
    body.name = trampoline.name;
    body.access = trampoline.access;
    if (entry.isOwn()) {
      type.methods.remove(trampoline);
      return;
    }
    // Robolectric's shadows may call any body by its private name.
    trampoline.name = bodyName;
    trampoline.access = body.access & ACC_STATIC | ACC_PRIVATE | ACC_FINAL | ACC_SYNTHETIC;
    GeneratorAdapter code = emptyOut(trampoline);
    callOwn(code, body, body.name);
    code.returnValue();
  }

  private InsnList callsFor(MethodNode body, Method shadow) {
    MethodNode calls = new MethodNode(body.access, body.name, body.desc, null, null);
    GeneratorAdapter code = emptyOut(calls);
    Filter filter = shadow == null ? null : shadow.getAnnotation(Filter.class);
    if (shadow == null || filter != null && filter.order() == Filter.Order.AFTER) {
      callOwn(code, body, body.name);
    }
    if (shadow != null) {
      callShadow(code, shadow);
    }
    if (filter != null && filter.order() == Filter.Order.BEFORE) {
      callOwn(code, body, body.name);
    }
    return calls.instructions;
  }

  private void callShadow(GeneratorAdapter code, Method shadow) {
    Type owner = Type.getType(shadow.getDeclaringClass());
    int opcode = INVOKESTATIC;
    if (!Modifier.isStatic(shadow.getModifiers())) {
      code.loadThis();
      code.visitMethodInsn(INVOKEVIRTUAL, type.name, GET_SHADOW, "()Ljava/lang/Object;", false);
      code.checkCast(owner);
      opcode = INVOKEVIRTUAL;
    }
    code.loadArgs();
    code.visitMethodInsn(
        opcode, owner.getInternalName(), shadow.getName(), Type.getMethodDescriptor(shadow), false);
    Type result = code.getReturnType();
    if (shadow.getReturnType() == Object.class && result.getSort() < Type.ARRAY) {
      code.unbox(result);
    } else if (shadow.getReturnType() == Object.class) {
      code.checkCast(result);
    } else if (entry.isOwn() && !shadow.isAnnotationPresent(Filter.class)) {
      // Workers do not verify, so a missing result would crash the JVM's compiler.
      if (Type.getReturnType(shadow).getOpcode(IRETURN) != result.getOpcode(IRETURN)) {
        throw new IllegalStateException(shadow + " must return " + result.getClassName());
      }
    }
  }

  private void callOwn(GeneratorAdapter code, MethodNode like, String name) {
    boolean isStatic = (like.access & ACC_STATIC) != 0;
    if (!isStatic) {
      code.loadThis();
    }
    code.loadArgs();
    code.visitMethodInsn(
        isStatic ? INVOKESTATIC : INVOKESPECIAL, type.name, name, like.desc, false);
  }

  private Method takeShadow(String name, String descriptor) {
    String key = name + descriptor.substring(0, descriptor.indexOf(')') + 1);
    unusedShadows.remove(key);
    return entry.methods().get(key);
  }

  private MethodNode bodyOf(InvokeDynamicInsnNode dispatch) {
    Handle handle = (Handle) dispatch.bsmArgs[0];
    return methods.get(handle.getName() + handle.getDesc());
  }

  private static boolean isNative(InvokeDynamicInsnNode dispatch) {
    return dispatch.bsmArgs[1].equals(1);
  }

  private static InvokeDynamicInsnNode dispatchOf(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof InvokeDynamicInsnNode call
          && call.bsm.getOwner().equals(DISPATCH)) {
        return call;
      }
    }
    return null;
  }

  private static GeneratorAdapter emptyOut(MethodNode method) {
    method.instructions.clear();
    method.localVariables = null;
    return new GeneratorAdapter(method, method.access, method.name, method.desc);
  }
}
