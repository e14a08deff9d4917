package capuchin.link;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.NOP;

import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Gives a body to native methods that nothing implements here: they report, and return zero. */
final class MissingNatives {
  private static final String HOOKS = "capuchin/runtime/linked/NativeCalls";

  private MissingNatives() {}

  static void fill(ClassNode type, MethodNode method, String name, boolean unavailable) {
    method.access &= ~ACC_NATIVE;
    method.instructions.clear();
    method.visitLdcInsn(type.name.replace('/', '.'));
    method.visitLdcInsn(name);
    method.visitMethodInsn(
        INVOKESTATIC,
        HOOKS,
        unavailable ? "unavailable" : "ignored",
        "(Ljava/lang/String;Ljava/lang/String;)V",
        false);
    Type result = Type.getReturnType(method.desc);
    method.visitInsn(zeroOf(result));
    method.visitInsn(result.getOpcode(IRETURN));
  }

  /** The instruction that loads the type's default value. */
  static int zeroOf(Type type) {
    return switch (type.getSort()) {
      case Type.VOID -> NOP;
      case Type.LONG -> LCONST_0;
      case Type.FLOAT -> FCONST_0;
      case Type.DOUBLE -> DCONST_0;
      case Type.OBJECT, Type.ARRAY -> ACONST_NULL;
      default -> ICONST_0;
    };
  }
}
