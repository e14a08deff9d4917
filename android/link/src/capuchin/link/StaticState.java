package capuchin.link;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes a class hand its static fields to the zygote once it is initialised, so that each new
 * process can start from the same values.
 */
final class StaticState {
  private static final String HOOKS = "capuchin/runtime/linked/Zygote";
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Set<String> IMMUTABLE =
      Set.of(
          "Ljava/lang/String;",
          "[Ljava/lang/String;",
          "Ljava/lang/Class;",
          "[Ljava/lang/Class;",
          "Ljava/util/regex/Pattern;",
          "Landroid/net/Uri;",
          "Landroid/util/Property;",
          "Landroid/os/Parcelable$Creator;");

  private final List<String> kept;

  /** Classes whose names start with one of {@code kept} keep their statics between processes. */
  StaticState(List<String> kept) {
    this.kept = kept;
  }

  /** The static fields through which a process can leave something behind. */
  List<FieldNode> fieldsOf(ClassNode type) {
    if ((type.access & (ACC_INTERFACE | ACC_ENUM)) != 0
        || kept.stream().anyMatch((type.name + ";")::startsWith)) {
      return List.of();
    }
    return type.fields.stream()
        .filter(field -> (field.access & (ACC_STATIC | ACC_SYNTHETIC)) == ACC_STATIC)
        .filter(field -> !isFinal(field) || holdsState(field))
        .toList();
  }

  void weave(ClassNode type, List<FieldNode> fields) {
    if (fields.isEmpty()) {
      return;
    }
    Handle read = addReader(type, fields);
    Handle write = addWriter(type, fields);
    MethodNode initializer = initializerOf(type);
    for (AbstractInsnNode instruction : initializer.instructions.toArray()) {
      if (instruction.getOpcode() == RETURN) {
        MethodNode call = new MethodNode();
        call.visitLdcInsn(read);
        call.visitLdcInsn(write);
        call.visitMethodInsn(
            INVOKESTATIC,
            HOOKS,
            "initialized",
            "(Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodHandle;)V",
            false);
        initializer.instructions.insertBefore(instruction, call.instructions);
      }
    }
  }

  private static Handle addReader(ClassNode type, List<FieldNode> fields) {
    GeneratorAdapter code = addMethod(type, "$readStatics", "()[Ljava/lang/Object;");
    code.push(fields.size());
    code.newArray(OBJECT);
    for (int i = 0; i < fields.size(); i++) {
      Type fieldType = Type.getType(fields.get(i).desc);
      code.dup();
      code.push(i);
      code.getStatic(Type.getObjectType(type.name), fields.get(i).name, fieldType);
      code.valueOf(fieldType);
      code.visitInsn(AASTORE);
    }
    code.returnValue();
    return new Handle(H_INVOKESTATIC, type.name, code.getName(), "()[Ljava/lang/Object;", false);
  }

  private static Handle addWriter(ClassNode type, List<FieldNode> fields) {
    GeneratorAdapter code = addMethod(type, "$writeStatics", "([Ljava/lang/Object;)V");
    for (int i = 0; i < fields.size(); i++) {
      if (!isFinal(fields.get(i))) {
        Type fieldType = Type.getType(fields.get(i).desc);
        code.loadArg(0);
        code.push(i);
        code.visitInsn(AALOAD);
        code.unbox(fieldType);
        code.putStatic(Type.getObjectType(type.name), fields.get(i).name, fieldType);
      }
    }
    code.returnValue();
    return new Handle(H_INVOKESTATIC, type.name, code.getName(), "([Ljava/lang/Object;)V", false);
  }

  private static GeneratorAdapter addMethod(ClassNode type, String name, String descriptor) {
    int access = ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC;
    return new GeneratorAdapter(
        type.visitMethod(access, name, descriptor, null, null), access, name, descriptor);
  }

  private static MethodNode initializerOf(ClassNode type) {
    for (MethodNode method : type.methods) {
      if (method.name.equals("<clinit>")) {
        return method;
      }
    }
    MethodNode empty = new MethodNode(ACC_STATIC, "<clinit>", "()V", null, null);
    empty.visitInsn(RETURN);
    type.methods.add(empty);
    return empty;
  }

  private static boolean isFinal(FieldNode field) {
    return (field.access & ACC_FINAL) != 0;
  }

  private static boolean holdsState(FieldNode field) {
    return field.desc.endsWith(";") && !IMMUTABLE.contains(field.desc);
  }
}
