package capuchin.link;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Joins the worker's methods that are marked {@code ByName} to the signatures of one API level.
 * That annotation has the rules.
 */
final class Signatures {
  private static final String BY_NAME = "Lcapuchin/system/binder/ByName;";
  private static final String OPTIONAL = "Lcapuchin/system/binder/ByName$Optional;";
  private static final Type LIST = Type.getType(List.class);

  private final ClassSource framework;
  private final int level;

  Signatures(ClassSource framework) {
    this.framework = framework;
    level = framework.apiLevel();
  }

  /** Rewrites the class files under {@code folder}. */
  void join(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        ClassNode type = ClassSource.parse(Files.readAllBytes(file), 0);
        boolean changed = false;
        for (MethodNode method : List.copyOf(type.methods)) {
          changed |= join(type, method);
        }
        if (changed) {
          ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
          type.accept(writer);
          Files.write(file, writer.toByteArray());
        }
      }
    }
  }

  private boolean join(ClassNode type, MethodNode ours) {
    AnnotationNode mark = find(ours.invisibleAnnotations, BY_NAME);
    if (mark == null) {
      return false;
    }
    Map<Object, Object> values = new HashMap<>();
    for (int i = 0; mark.values != null && i < mark.values.size(); i += 2) {
      values.put(mark.values.get(i), mark.values.get(i + 1));
    }
    if (level < (int) values.getOrDefault("since", 0)
        || level > (int) values.getOrDefault("until", level)) {
      return false;
    }
    String name = (String) values.getOrDefault("value", ours.name);
    if ((ours.access & ACC_NATIVE) == 0) {
      answer(type, ours, name);
    } else if (parametersOf(ours).getFirst().equals("receiver")) {
      call(ours, name);
    } else {
      make(ours);
    }
    return true;
  }

  private void answer(ClassNode type, MethodNode ours, String name) {
    MethodNode theirs = choose(type.superName, List.of(name), ours, 0);
    if (theirs.name.equals(ours.name) && theirs.desc.equals(ours.desc)) {
      return;
    }
    MethodNode bridge = new MethodNode(ACC_PUBLIC | ACC_SYNTHETIC, name, theirs.desc, null, null);
    GeneratorAdapter code = new GeneratorAdapter(bridge, bridge.access, name, bridge.desc);
    code.loadThis();
    pass(code, theirs, ours);
    code.visitMethodInsn(INVOKEVIRTUAL, type.name, ours.name, ours.desc, false);
    Type given = Type.getReturnType(ours.desc);
    Type wanted = code.getReturnType();
    if (given.equals(LIST) && !wanted.equals(LIST)) {
      wrapList(code, wanted);
    } else if (wanted != Type.VOID_TYPE) {
      convert(code, given, wanted, ours);
    }
    code.returnValue();
    type.methods.add(bridge);
  }

  private void call(MethodNode ours, String name) {
    String owner = Type.getArgumentTypes(ours.desc)[0].getInternalName();
    // Only a method with code has the names of its parameters.
    MethodNode theirs = choose(owner + "$Default", List.of(name), ours, 1);
    GeneratorAdapter code = bodyOf(ours);
    code.loadArg(0);
    pass(code, ours, theirs);
    code.visitMethodInsn(INVOKEINTERFACE, owner, name, theirs.desc, true);
    code.returnValue();
  }

  private void make(MethodNode ours) {
    Type made = Type.getReturnType(ours.desc);
    MethodNode theirs = choose(made.getInternalName(), List.of("obtain", "<init>"), ours, 0);
    boolean constructs = theirs.name.equals("<init>");
    GeneratorAdapter code = bodyOf(ours);
    if (constructs) {
      code.newInstance(made);
      code.dup();
    }
    pass(code, ours, theirs);
    code.visitMethodInsn(
        constructs ? INVOKESPECIAL : INVOKESTATIC,
        made.getInternalName(),
        theirs.name,
        theirs.desc,
        false);
    code.returnValue();
  }

  /**
   * The shortest public method of one of those names that has our parameters from {@code first}.
   */
  private MethodNode choose(String owner, List<String> names, MethodNode ours, int first) {
    List<String> needed = new ArrayList<>();
    List<String> parameters = parametersOf(ours);
    for (int i = first; i < parameters.size(); i++) {
      if (ours.invisibleParameterAnnotations == null
          || find(ours.invisibleParameterAnnotations[i], OPTIONAL) == null) {
        needed.add(parameters.get(i));
      }
    }
    return methodsOf(owner)
        .filter(method -> names.contains(method.name) && parametersOf(method).containsAll(needed))
        .min(Comparator.comparing(method -> Type.getArgumentCount(method.desc)))
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "at API level %d, %s has no %s with %s"
                        .formatted(level, owner, names, needed)));
  }

  private Stream<MethodNode> methodsOf(String owner) {
    return ClassSource.parse(framework.entry(owner + ".class"), 0).methods.stream()
        .filter(method -> (method.access & ACC_PUBLIC) != 0);
  }

  /** Loads the arguments of {@code to} from those of {@code from}, whose code is being written. */
  private void pass(GeneratorAdapter code, MethodNode from, MethodNode to) {
    List<String> given = parametersOf(from);
    List<String> wanted = parametersOf(to);
    Type[] types = Type.getArgumentTypes(to.desc);
    for (int i = 0; i < types.length; i++) {
      int index = given.indexOf(wanted.get(i));
      if (index < 0) {
        code.visitInsn(MissingNatives.zeroOf(types[i]));
      } else {
        code.loadArg(index);
        convert(code, code.getArgumentTypes()[index], types[i], to);
      }
    }
  }

  /** A class that some levels lack goes as an {@code Object}. No other types may differ. */
  private void convert(GeneratorAdapter code, Type given, Type wanted, MethodNode method) {
    Type object = Type.getType(Object.class);
    boolean areClasses = given.getSort() == Type.OBJECT && wanted.getSort() == Type.OBJECT;
    if (areClasses && (given.equals(object) || wanted.equals(object))) {
      code.checkCast(wanted);
    } else if (!given.equals(wanted)) {
      throw new IllegalStateException(
          "at API level %d, %s needs a %s, not a %s".formatted(level, method.name, wanted, given));
    }
  }

  private void wrapList(GeneratorAdapter code, Type wrapper) {
    String owner = wrapper.getInternalName();
    if (methodsOf(owner).anyMatch(method -> method.name.equals("create"))) {
      code.visitMethodInsn(
          INVOKESTATIC, owner, "create", Type.getMethodDescriptor(wrapper, LIST), false);
    } else {
      code.newInstance(wrapper);
      code.dupX1();
      code.swap();
      code.visitMethodInsn(
          INVOKESPECIAL, owner, "<init>", Type.getMethodDescriptor(Type.VOID_TYPE, LIST), false);
    }
  }

  /** Ours are compiled with their names; Android's have them among the local variables. */
  private static List<String> parametersOf(MethodNode method) {
    if (method.localVariables == null || method.localVariables.isEmpty()) {
      return method.parameters == null
          ? List.of()
          : method.parameters.stream().map(parameter -> parameter.name).toList();
    }
    Map<Integer, String> bySlot = new HashMap<>();
    for (LocalVariableNode variable : method.localVariables) {
      bySlot.put(variable.index, variable.name);
    }
    List<String> names = new ArrayList<>();
    int slot = (method.access & ACC_STATIC) == 0 ? 1 : 0;
    for (Type type : Type.getArgumentTypes(method.desc)) {
      names.add(bySlot.get(slot));
      slot += type.getSize();
    }
    return names;
  }

  private static GeneratorAdapter bodyOf(MethodNode method) {
    method.access &= ~ACC_NATIVE;
    return new GeneratorAdapter(method, method.access, method.name, method.desc);
  }

  private static AnnotationNode find(List<AnnotationNode> all, String descriptor) {
    return all == null
        ? null
        : all.stream().filter(mark -> mark.desc.equals(descriptor)).findAny().orElse(null);
  }
}
