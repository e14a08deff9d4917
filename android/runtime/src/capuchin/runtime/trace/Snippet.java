package capuchin.runtime.trace;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;

/** A few instructions that go before or after one of a traced method. */
final class Snippet {
  private static final String HOOKS = Type.getInternalName(Hooks.class);

  /** An operand: the local that it is put aside in, and that of its shadow. */
  record Slot(Type type, int local, int shadow) {}

  private final MethodNode code = new MethodNode();
  private Label skip;

  static boolean isPrimitive(Type type) {
    return type.getSort() > Type.VOID && type.getSort() < Type.ARRAY;
  }

  /** Copies them from the top of the stack to their locals. */
  Snippet putAside(List<Slot> operands) {
    operands.reversed().forEach(each -> code.visitVarInsn(each.type.getOpcode(ISTORE), each.local));
    operands.forEach(each -> load(each.type, each.local));
    return this;
  }

  /** The rest is skipped unless something is being traced. */
  Snippet ifActive() {
    skip = new Label();
    code.visitFieldInsn(GETSTATIC, HOOKS, "active", "Z");
    code.visitJumpInsn(IFEQ, skip);
    return this;
  }

  /** The rest is skipped unless one of them has a shadow. */
  Snippet ifSymbolic(List<Slot> operands) {
    skip = new Label();
    Label symbolic = new Label();
    for (Slot each : operands) {
      if (isPrimitive(each.type)) {
        code.visitVarInsn(ALOAD, each.shadow);
        code.visitJumpInsn(IFNONNULL, symbolic);
      }
    }
    code.visitJumpInsn(GOTO, skip);
    code.visitLabel(symbolic);
    return this;
  }

  Snippet give(List<Slot> operands) {
    for (Slot each : operands) {
      load(each.type, each.local).box(each.type);
      if (isPrimitive(each.type)) {
        code.visitVarInsn(ALOAD, each.shadow);
      } else {
        code.visitInsn(ACONST_NULL);
      }
      hook("operand");
    }
    return this;
  }

  /** Pushes what is on top of the stack again, as an object. */
  Snippet boxResult(Type type) {
    code.visitInsn(type.getSize() == 0 ? ACONST_NULL : type.getSize() == 1 ? DUP : DUP2);
    return box(type);
  }

  Snippet load(Type type, int local) {
    code.visitVarInsn(type.getOpcode(ILOAD), local);
    return this;
  }

  /** What the JVM holds as an int becomes an Integer. */
  Snippet box(Type type) {
    if (isPrimitive(type)) {
      String held = type.getSort() <= Type.INT ? "I" : type.getDescriptor();
      String box =
          "java/lang/"
              + List.of("Integer", "Long", "Float", "Double").get("IJFD".indexOf(held.charAt(0)));
      code.visitMethodInsn(INVOKESTATIC, box, "valueOf", "(" + held + ")L" + box + ";", false);
    }
    return this;
  }

  Snippet hook(String name, int... numbers) {
    Arrays.stream(numbers).forEach(code::visitLdcInsn);
    String descriptor =
        Arrays.stream(Hooks.class.getMethods())
            .filter(method -> method.getName().equals(name))
            .map(Type::getMethodDescriptor)
            .findAny()
            .orElseThrow();
    code.visitMethodInsn(INVOKESTATIC, HOOKS, name, descriptor, false);
    return this;
  }

  Snippet source() {
    code.visitVarInsn(ALOAD, 0);
    return hook("source");
  }

  Snippet keep(int shadow) {
    code.visitVarInsn(ASTORE, shadow);
    return this;
  }

  Snippet clear(int shadow) {
    code.visitInsn(ACONST_NULL);
    return keep(shadow);
  }

  /** All are read before any is written. */
  Snippet copy(int[] from, int[] to) {
    Arrays.stream(from).forEach(shadow -> code.visitVarInsn(ALOAD, shadow));
    for (int i = to.length - 1; i >= 0; i--) {
      keep(to[i]);
    }
    return this;
  }

  InsnList done() {
    if (skip != null) {
      code.visitLabel(skip);
    }
    return code.instructions;
  }
}
